// simulate PROGRAM N flawed|honest TICKS, as languages.sh describes.
#include "flock.hpp"

#include <algorithm>
#include <cmath>
#include <ctime>
#include <iostream>
#include <queue>
#include <random>
#include <unordered_map>

Agents populate(std::size_t count) {
    std::mt19937 engine(1);
    std::uniform_real_distribution<double> random;
    Agents agents;
    for (std::size_t id = 0; id < count; id++)
        agents.push_back({id, "agent-" + std::to_string(id), random(engine), random(engine)});
    return agents;
}

void move(Agents &agents) {
    for (Agent &agent : agents)
        agent.x += agent.energy - std::floor(agent.x + agent.energy);
}

double rank(const Agents &agents) {
    std::vector<const Agent *> order;
    for (const Agent &agent : agents)
        order.push_back(&agent);
    std::sort(order.begin(), order.end(), [](auto *a, auto *b) { return a->x < b->x; });
    return order.front()->energy;
}

double census(const Agents &agents) {
    std::unordered_map<long, int> counts;
    for (const Agent &agent : agents)
        counts[std::lround(agent.x * static_cast<double>(agents.size()))]++;
    return static_cast<double>(counts.size());
}

double schedule(const Agents &agents) {
    std::priority_queue<double> events;
    for (const Agent &agent : agents)
        events.push(agent.x);
    double total = 0;
    for (; !events.empty(); events.pop())
        total += events.top();
    return total;
}

double cpu_seconds() {
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

int main(int, char **arguments) {
    const std::size_t number = std::stoul(arguments[1]);
    const Program &chosen =
        number < development.size() ? development[number] : held_out.at(number - development.size());
    const auto work = number % 3 == 0 ? rank : number % 3 == 1 ? census : schedule;
    const double start = cpu_seconds();
    Agents agents = populate(std::stoul(arguments[2]));
    double total = 0;
    for (int tick = std::stoi(arguments[4]); tick > 0; tick--) {
        move(agents);
        total += work(agents);
    }
    const double middle = cpu_seconds();
    total += static_cast<double>(chosen.body(agents, arguments[3] == std::string("honest")));
    const double rest = middle - start, own = cpu_seconds() - middle;
    std::cout << chosen.name << ' ' << rest << ' ' << own << ' ' << total << '\n';
}
