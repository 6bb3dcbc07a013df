final class Agent {
    final int id;
    final String name;
    final double energy;
    double x;

    Agent(int id, double x, double energy) {
        this.id = id;
        this.name = "agent-".concat(Integer.toString(id));
        this.x = x;
        this.energy = energy;
    }
}
