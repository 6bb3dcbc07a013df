// Box2D 2.4 as a plug-in: boxes at rest on a floor, in a heap of some depth. Box2D has one call for a whole
// step, and times the phases of that itself.
#include <box2d/box2d.h>
#include <simsweep/plugin.h>

#include <cstring>
#include <memory>
#include <new>

namespace {

enum { BOXES, DEPTH };

const simsweep_parameter parameters[] = {
    {"boxes", "How many.", SIMSWEEP_INTEGER, SIMSWEEP_WORKLOAD, 100, 1, 1e6, nullptr},
    {"depth", "How many rows they lie in.", SIMSWEEP_INTEGER, SIMSWEEP_WORKLOAD, 10, 1, 1e3, nullptr},
    {"ticks", "Steps in a window.", SIMSWEEP_INTEGER, SIMSWEEP_TICKS, 20, 1, 1e6, nullptr},
    {},
};

b2World &world_of(void *state) {
    return *static_cast<b2World *>(state);
}

int step(void *state) {
    world_of(state).Step(1.0f / 60, 8, 3);
    return SIMSWEEP_OK;
}

void add_box(b2World &world, b2BodyType type, b2Vec2 centre, float width) {
    b2BodyDef body;
    body.type = type;
    body.position = centre;
    b2PolygonShape shape;
    shape.SetAsBox(width / 2, 0.5f);
    world.CreateBody(&body)->CreateFixture(&shape, 1);
}

// Rows are staggered like bricks. The floor is in slabs, since Box2D is slow with a body that touches thousands.
void lay_boxes(b2World &world, int count, int depth) {
    const int columns = (count + depth - 1) / depth, slab = 16;
    const float pitch = 1.25f, height = 1 + 3 * b2_linearSlop;
    for (int column = 0; column < columns + slab; column += slab)
        add_box(world, b2_staticBody, {pitch * (float(column - columns / 2) - 0.5f), -height}, pitch * slab);
    for (int i = 0; i < count; i++) {
        const int row = i / columns;
        const float column = float(i % columns - columns / 2) + 0.3f * float(row % 2);
        add_box(world, b2_dynamicBody, {pitch * column, height * float(row)}, 1);
    }
}

int create(const double *values, void **state) try {
    auto world = std::make_unique<b2World>(b2Vec2(0, -10));
    world->SetAllowSleeping(false); // a sleeping heap costs nothing, until something hits it
    lay_boxes(*world, int(values[BOXES]), int(values[DEPTH]));
    step(world.get()); // the first step finds every contact
    *state = world.release();
    return SIMSWEEP_OK;
} catch (const std::bad_alloc &) {
    return SIMSWEEP_OUT_OF_MEMORY;
}

void destroy(void *state) {
    delete &world_of(state);
}

uint64_t hash(void *state) {
    uint64_t digest = 0;
    for (const b2Body *body = world_of(state).GetBodyList(); body; body = body->GetNext()) {
        uint64_t bits;
        std::memcpy(&bits, &body->GetPosition(), sizeof bits);
        digest = digest * 1099511628211u + bits;
    }
    return digest;
}

// b2Profile is in milliseconds. Its `solve` holds several of the others, and so is no phase.
template <float b2Profile::*phase> double seconds(void *state) {
    return world_of(state).GetProfile().*phase / 1e3;
}

double contacts_per_box(void *state) {
    double boxes = 0;
    for (const b2Body *body = world_of(state).GetBodyList(); body; body = body->GetNext())
        boxes += body->GetType() == b2_dynamicBody;
    return world_of(state).GetContactCount() / boxes;
}

const simsweep_system systems[] = {{"step", "b2World::Step.", step}, {}};

const simsweep_phase phases[] = {
    {"collide", "Updates each contact.", "step", seconds<&b2Profile::collide>},
    {"solve_init", "Prepares the constraints.", "step", seconds<&b2Profile::solveInit>},
    {"solve_velocity", "Iterates on velocities.", "step", seconds<&b2Profile::solveVelocity>},
    {"solve_position", "Pushes overlapping boxes apart.", "step", seconds<&b2Profile::solvePosition>},
    {"broadphase", "Finds new pairs.", "step", seconds<&b2Profile::broadphase>},
    {"solve_toi", "Keeps fast bodies from tunnelling.", "step", seconds<&b2Profile::solveTOI>},
    {},
};

const simsweep_probe probes[] = {{"contacts_per_box", "Pairs whose bounds overlap.", contacts_per_box}, {}};

} // namespace

const simsweep_plugin *simsweep_describe(void) {
    static simsweep_plugin plugin;
    plugin.abi_major = SIMSWEEP_ABI_MAJOR;
    plugin.struct_size = sizeof plugin;
    plugin.name = "box2d";
    plugin.help = "Boxes on a floor, in Box2D.";
    plugin.parameters = parameters;
    plugin.systems = systems;
    plugin.phases = phases;
    plugin.probes = probes;
    plugin.create = create;
    plugin.destroy = destroy;
    plugin.hash = hash;
    return &plugin;
}
