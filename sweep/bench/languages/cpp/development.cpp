// Ten accidental quadratics, each with its honest twin.
#include "flock.hpp"

#include <algorithm>
#include <cmath>
#include <list>
#include <map>
#include <set>

std::size_t infect(const Agents &agents, bool honest) {
    std::vector<std::size_t> ids;
    for (const Agent &agent : agents)
        if (honest ? !std::binary_search(ids.begin(), ids.end(), agent.id)
                   : std::find(ids.begin(), ids.end(), agent.id) == ids.end())
            ids.push_back(agent.id);
    return ids.size();
}

std::size_t cull(const Agents &agents, bool honest) {
    Agents living = agents;
    const auto is_dead = [](const Agent &agent) { return agent.energy < 0.2; };
    if (honest)
        living.erase(std::remove_if(living.begin(), living.end(), is_dead), living.end());
    for (auto at = living.begin(); at != living.end();)
        at = is_dead(*at) ? living.erase(at) : at + 1;
    return living.size();
}

std::size_t describe(const Agents &agents, bool honest) {
    std::string log;
    for (const Agent &agent : agents) {
        if (honest)
            log += agent.name;
        else
            log = log + agent.name;
    }
    return log.size();
}

std::size_t visit(const Agents &agents, bool honest) {
    const std::list<Agent> route(agents.begin(), agents.end());
    std::size_t total = 0;
    auto at = route.begin();
    for (long i = 0; at != route.end(); i++, ++at)
        total += (honest ? at : std::next(route.begin(), i))->id;
    return total;
}

struct Directory {
    const Agents &agents;

    const Agent &search(const std::string &name) const {
        return *std::find_if(agents.begin(), agents.end(), [&](const Agent &it) { return it.name == name; });
    }
};

std::size_t deliver(const Agents &agents, bool honest) {
    const Directory directory{agents};
    std::size_t total = 0;
    for (const Agent &agent : agents)
        total += (honest ? agents[agent.id] : directory.search(agent.name)).id;
    return total;
}

std::size_t enqueue(const Agents &agents, bool honest) {
    std::vector<double> times;
    for (const Agent &agent : agents) {
        times.push_back(agent.x);
        if (!honest)
            std::sort(times.begin(), times.end());
    }
    std::sort(times.begin(), times.end());
    return times.size();
}

static double place_of(std::map<std::size_t, double> places, std::size_t id) {
    return places[id];
}

std::size_t locate(const Agents &agents, bool honest) {
    std::map<std::size_t, double> places;
    std::size_t westerly = 0;
    for (const Agent &agent : agents) {
        places[agent.id] = agent.x;
        westerly += (honest ? places[agent.id] : place_of(places, agent.id)) < 0.5;
    }
    return westerly;
}

std::size_t follow(const Agents &agents, bool honest) {
    std::set<double> places;
    std::size_t leaders = 0;
    for (const Agent &agent : agents) {
        leaders += (honest ? places.lower_bound(agent.x)
                           : std::lower_bound(places.begin(), places.end(), agent.x)) == places.end();
        places.insert(agent.x);
    }
    return leaders;
}

std::size_t grow(const Agents &agents, bool honest) {
    Agents born;
    for (const Agent &agent : agents) {
        if (!honest)
            born.reserve(born.size() + 1);
        born.push_back(agent);
    }
    return born.size();
}

std::size_t collide(const Agents &agents, bool honest) {
    std::size_t hits = 0;
    for (std::size_t i = 0; i < agents.size(); i++)
        for (std::size_t j = i + 1; j < (honest ? std::min(i + 4, agents.size()) : agents.size()); j++)
            hits += std::abs(agents[i].x - agents[j].x) < 1e-6;
    return hits;
}

const std::vector<Program> development = {
    {"infect", infect},   {"cull", cull},     {"describe", describe}, {"visit", visit}, {"deliver", deliver},
    {"enqueue", enqueue}, {"locate", locate}, {"follow", follow},     {"grow", grow},   {"collide", collide}};
