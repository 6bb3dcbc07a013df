// simulate PROGRAM N flawed|honest TICKS, as languages.sh describes.
#include "flock.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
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

int main(int, char **arguments) {
    using Clock = std::chrono::steady_clock;
    const std::size_t number = std::stoul(arguments[1]);
    const Program &chosen = development.at(number);
    const auto work = number % 3 == 0 ? rank : number % 3 == 1 ? census : schedule;
    const auto start = Clock::now();
    Agents agents = populate(std::stoul(arguments[2]));
    double total = 0;
    for (int tick = std::stoi(arguments[4]); tick > 0; tick--) {
        move(agents);
        total += work(agents);
    }
    const auto middle = Clock::now();
    total += static_cast<double>(chosen.body(agents, arguments[3] == std::string("honest")));
    const std::chrono::duration<double> rest = middle - start, own = Clock::now() - middle;
    std::cout << chosen.name << ' ' << rest.count() << ' ' << own.count() << ' ' << total << '\n';
}
