// Ten more accidental quadratics, written after the analysis.
#include "flock.hpp"

#include <algorithm>
#include <cstring>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <set>
#include <sstream>
#include <unordered_set>

std::size_t standings(const Agents &agents, bool honest) {
    std::set<double> scores;
    std::size_t leaders = 0;
    for (const Agent &agent : agents) {
        const auto at = scores.insert(agent.energy).first;
        leaders += honest ? std::next(at) == scores.end() : std::distance(at, scores.end()) == 1;
    }
    return leaders;
}

std::size_t running_mean(const Agents &agents, bool honest) {
    std::vector<double> history;
    double total = 0;
    std::size_t above = 0;
    for (const Agent &agent : agents) {
        history.push_back(agent.x);
        total = honest ? total + agent.x : std::accumulate(history.begin(), history.end(), 0.0);
        above += agent.x * static_cast<double>(history.size()) > total;
    }
    return above;
}

std::size_t checkpoint(const Agents &agents, bool honest) {
    std::ostringstream log;
    std::size_t written = 0;
    for (const Agent &agent : agents) {
        log << agent.name;
        written = honest ? static_cast<std::size_t>(log.tellp()) : log.str().size();
    }
    return written;
}

std::size_t unsubscribe(const Agents &agents, bool honest) {
    std::list<std::size_t> listeners;
    for (const Agent &agent : agents)
        listeners.push_back(agent.id);
    for (const Agent &agent : agents) {
        if (honest)
            listeners.pop_front();
        else
            listeners.remove(agent.id);
    }
    return listeners.size();
}

std::size_t concatenate(const Agents &agents, bool honest) {
    std::vector<char> buffer(32 * agents.size());
    std::size_t length = 0;
    for (const Agent &agent : agents) {
        std::strcat(buffer.data() + (honest ? length : 0), agent.name.c_str());
        length += agent.name.size();
    }
    return std::strlen(buffer.data());
}

struct CellHash {
    bool mixes;

    std::size_t operator()(const std::pair<std::size_t, std::size_t> &cell) const {
        return (mixes ? 31 * cell.first : cell.first) ^ cell.second;
    }
};

std::size_t occupy(const Agents &agents, bool honest) {
    std::unordered_set<std::pair<std::size_t, std::size_t>, CellHash> cells(16, CellHash{honest});
    for (const Agent &agent : agents)
        cells.emplace(agent.id, agent.id);
    return cells.size();
}

std::size_t reschedule(const Agents &agents, bool honest) {
    std::vector<double> events;
    for (const Agent &agent : agents) {
        events.push_back(agent.x);
        if (honest)
            std::push_heap(events.begin(), events.end());
        else
            std::make_heap(events.begin(), events.end());
    }
    return events.size();
}

class Scene {
  public:
    std::vector<std::shared_ptr<Agent>> members;

    std::vector<std::shared_ptr<Agent>> all() const {
        return members;
    }
};

std::size_t spawn(const Agents &agents, bool honest) {
    Scene scene;
    std::size_t total = 0;
    for (const Agent &agent : agents) {
        scene.members.push_back(std::make_shared<Agent>(agent));
        total += honest ? scene.members.back()->id : scene.all().back()->id;
    }
    return total;
}

std::size_t owner_of(const Agents &agents, bool honest) {
    std::map<std::string, std::size_t> ids;
    for (const Agent &agent : agents)
        ids[agent.name] = agent.id;
    std::size_t total = 0;
    for (const Agent &agent : agents)
        total +=
            (honest ? ids.find(agent.name) : std::find_if(ids.begin(), ids.end(), [&](const auto &entry) {
                return entry.second == agent.id;
            }))->first.size();
    return total;
}

std::size_t explore(const Agents &agents, bool honest) {
    std::vector<std::size_t> visited(agents.size());
    std::size_t reached = 0;
    for (const Agent &agent : agents) {
        if (!honest)
            std::fill(visited.begin(), visited.end(), 0);
        std::size_t &mark = visited[static_cast<std::size_t>(agent.x * static_cast<double>(agents.size()))];
        reached += mark != agent.id + 1;
        mark = agent.id + 1;
    }
    return reached;
}

const std::vector<Program> held_out = {{"standings", standings},     {"running_mean", running_mean},
                                       {"checkpoint", checkpoint},   {"unsubscribe", unsubscribe},
                                       {"concatenate", concatenate}, {"occupy", occupy},
                                       {"reschedule", reschedule},   {"spawn", spawn},
                                       {"owner_of", owner_of},       {"explore", explore}};
