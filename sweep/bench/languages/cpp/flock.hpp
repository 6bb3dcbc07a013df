#pragma once

#include <string>
#include <vector>

struct Agent {
    std::size_t id;
    std::string name;
    double x, energy;
};

using Agents = std::vector<Agent>;

struct Program {
    const char *name;
    std::size_t (*body)(const Agents &agents, bool honest);
};

extern const std::vector<Program> development, held_out;
