import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Ten more accidental quadratics, written after the analysis. */
final class HeldOut {
    static long pairUp(List<Agent> agents, boolean honest) {
        long total = 0;
        for (Agent agent : agents) {
            List<Agent> others = honest ? agents : agents.stream().filter(other -> other != agent).toList();
            total += others.get((int) (agent.x * others.size())).id;
        }
        return total;
    }

    static long cancel(List<Agent> agents, boolean honest) {
        PriorityQueue<Double> timers = new PriorityQueue<>();
        Set<Double> cancelled = new HashSet<>();
        for (Agent agent : agents) timers.add(agent.x);
        for (Agent agent : agents) {
            if (honest) cancelled.add(agent.x);
            else timers.remove(agent.x);
        }
        return timers.size() - cancelled.size();
    }

    static long admit(List<Agent> agents, boolean honest) {
        ConcurrentLinkedQueue<Agent> waiting = new ConcurrentLinkedQueue<>();
        long longest = 0;
        for (Agent agent : agents) {
            waiting.add(agent);
            longest = honest ? longest + 1 : waiting.size();
        }
        return longest;
    }

    static long standings(List<Agent> agents, boolean honest) {
        TreeSet<Double> scores = new TreeSet<>();
        long leaders = 0;
        for (Agent agent : agents) {
            scores.add(agent.energy);
            if (honest ? scores.higher(agent.energy) == null : scores.tailSet(agent.energy).size() == 1) leaders++;
        }
        return leaders;
    }

    static long appendTrail(List<Agent> agents, boolean honest) {
        double[] trail = new double[1];
        int length = 0;
        for (Agent agent : agents) {
            if (length == trail.length) trail = Arrays.copyOf(trail, honest ? 2 * length : length + 1);
            trail[length++] = agent.x;
        }
        return trail.length;
    }

    static long crowding(List<Agent> agents, boolean honest) {
        List<Integer> cells = agents.stream().map(agent -> (int) (agent.x * agents.size())).toList();
        int[] counts = new int[agents.size()];
        long most = 0;
        for (int cell : cells) most = Math.max(most, honest ? ++counts[cell] : Collections.frequency(cells, cell));
        return most;
    }

    static final class Registry {
        final Map<String, Agent> members = new HashMap<>();

        Map<String, Agent> view() {
            return new HashMap<>(members);
        }
    }

    static long enrol(List<Agent> agents, boolean honest) {
        Registry registry = new Registry();
        for (Agent agent : agents)
            if (!(honest ? registry.members : registry.view()).containsKey(agent.name))
                registry.members.put(agent.name, agent);
        return registry.members.size();
    }

    static long checkpoint(List<Agent> agents, boolean honest) {
        List<String> done = new ArrayList<>();
        long written = 0;
        for (Agent agent : agents) {
            done.add(agent.name);
            written += (honest ? agent.name : String.join(",", done)).length();
        }
        return written;
    }

    static long runningMean(List<Agent> agents, boolean honest) {
        List<Double> history = new ArrayList<>();
        double total = 0;
        long above = 0;
        for (Agent agent : agents) {
            history.add(agent.x);
            total = honest ? total + agent.x : history.stream().mapToDouble(x -> x).sum();
            if (agent.x > total / history.size()) above++;
        }
        return above;
    }

    static long prepend(List<Agent> agents, boolean honest) {
        StringBuilder route = new StringBuilder();
        for (Agent agent : agents) route.insert(honest ? route.length() : 0, agent.name);
        return route.length();
    }

    static final List<Program> PROGRAMS = List.of(
            new Program("pairUp", HeldOut::pairUp),
            new Program("cancel", HeldOut::cancel),
            new Program("admit", HeldOut::admit),
            new Program("standings", HeldOut::standings),
            new Program("appendTrail", HeldOut::appendTrail),
            new Program("crowding", HeldOut::crowding),
            new Program("enrol", HeldOut::enrol),
            new Program("checkpoint", HeldOut::checkpoint),
            new Program("runningMean", HeldOut::runningMean),
            new Program("prepend", HeldOut::prepend));
}
