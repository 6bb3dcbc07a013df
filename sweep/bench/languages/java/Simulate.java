import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Random;

/** Simulate PROGRAM N flawed|honest TICKS, as languages.sh describes. */
final class Simulate {
    static List<Agent> populate(int count) {
        Random random = new Random(1);
        List<Agent> agents = new ArrayList<>();
        for (int id = 0; id < count; id++) agents.add(new Agent(id, random.nextDouble(), random.nextDouble()));
        return agents;
    }

    static void move(List<Agent> agents) {
        for (Agent agent : agents) agent.x = agent.x + agent.energy - Math.floor(agent.x + agent.energy);
    }

    static double rank(List<Agent> agents) {
        return agents.stream().sorted(Comparator.comparingDouble(agent -> agent.x)).toList().get(0).energy;
    }

    static double census(List<Agent> agents) {
        Map<Integer, Integer> counts = new HashMap<>();
        for (Agent agent : agents) counts.merge((int) (agent.x * agents.size()), 1, Integer::sum);
        return counts.size();
    }

    static double schedule(List<Agent> agents) {
        PriorityQueue<Double> events = new PriorityQueue<>();
        for (Agent agent : agents) events.add(agent.x);
        double total = 0;
        while (!events.isEmpty()) total += events.poll();
        return total;
    }

    public static void main(String[] arguments) {
        List<Program> programs = new ArrayList<>(Development.PROGRAMS);
        programs.addAll(HeldOut.PROGRAMS);
        int number = Integer.parseInt(arguments[0]);
        long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        List<Agent> agents = populate(Integer.parseInt(arguments[1]));
        double total = 0;
        for (int tick = Integer.parseInt(arguments[3]); tick > 0; tick--) {
            move(agents);
            total += number % 3 == 0 ? rank(agents) : number % 3 == 1 ? census(agents) : schedule(agents);
        }
        long middle = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        total += programs.get(number).body().applyAsLong(agents, arguments[2].equals("honest"));
        long end = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        System.out.println(
                programs.get(number).name() + " " + (middle - start) / 1e9 + " " + (end - middle) / 1e9 + " " + total);
    }
}
