import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;

/** Ten accidental quadratics, each with its honest twin. */
final class Development {
    static long infect(List<Agent> agents, boolean honest) {
        Collection<Agent> infected = honest ? new HashSet<>() : new ArrayList<>();
        for (Agent agent : agents) if (!infected.contains(agent) && agent.x < 0.5) infected.add(agent);
        return infected.size();
    }

    static long cull(List<Agent> agents, boolean honest) {
        Collection<Agent> dead = honest ? new HashSet<>() : new ArrayList<>();
        for (Agent agent : agents) if (agent.energy < 0.2) dead.add(agent);
        List<Agent> living = new ArrayList<>(agents);
        living.removeAll(dead);
        return living.size();
    }

    static long visit(List<Agent> agents, boolean honest) {
        List<Agent> route = honest ? new ArrayList<>(agents) : new LinkedList<>(agents);
        long total = 0;
        for (int i = 0; i < route.size(); i++) total += route.get(i).id;
        return total;
    }

    static long describe(List<Agent> agents, boolean honest) {
        String log = "";
        StringBuilder builder = new StringBuilder();
        for (Agent agent : agents) {
            if (honest) builder.append(agent.name);
            else log = log.concat(agent.name);
        }
        return log.length() + builder.length();
    }

    static Agent search(List<Agent> agents, String name) {
        for (Agent agent : agents) if (agent.name.equals(name)) return agent;
        throw new IllegalArgumentException(name);
    }

    static long deliver(List<Agent> agents, boolean honest) {
        Map<String, Agent> byName = new HashMap<>();
        for (Agent agent : agents) byName.put(agent.name, agent);
        long total = 0;
        for (Agent agent : agents) total += (honest ? byName.get(agent.name) : search(agents, agent.name)).id;
        return total;
    }

    static long enqueue(List<Agent> agents, boolean honest) {
        List<Double> times = new ArrayList<>();
        for (Agent agent : agents) {
            times.add(agent.x);
            if (!honest) Collections.sort(times);
        }
        Collections.sort(times);
        return times.size();
    }

    static long subscribe(List<Agent> agents, boolean honest) {
        List<Agent> listeners = honest ? new ArrayList<>() : new CopyOnWriteArrayList<>();
        for (Agent agent : agents) listeners.add(agent);
        return listeners.size();
    }

    static long serve(List<Agent> agents, boolean honest) {
        ArrayDeque<Agent> queue = new ArrayDeque<>(agents);
        List<Agent> line = new ArrayList<>(agents);
        long served = 0;
        while (!queue.isEmpty() && !line.isEmpty()) served += (honest ? queue.poll() : line.remove(0)).id;
        return served;
    }

    static long assign(List<Agent> agents, boolean honest) {
        Map<Integer, String> owners = new HashMap<>();
        Set<String> names = new HashSet<>();
        for (Agent agent : agents)
            if (honest ? names.add(agent.name) : !owners.containsValue(agent.name)) owners.put(agent.id, agent.name);
        return owners.size();
    }

    static long collide(List<Agent> agents, boolean honest) {
        long hits = 0;
        for (int i = 0; i < agents.size(); i++) {
            int end = honest ? Math.min(i + 4, agents.size()) : agents.size();
            for (int j = i + 1; j < end; j++) if (Math.abs(agents.get(i).x - agents.get(j).x) < 1e-6) hits++;
        }
        return hits;
    }

    static final List<Program> PROGRAMS = List.of(
            new Program("infect", Development::infect),
            new Program("cull", Development::cull),
            new Program("visit", Development::visit),
            new Program("describe", Development::describe),
            new Program("deliver", Development::deliver),
            new Program("enqueue", Development::enqueue),
            new Program("subscribe", Development::subscribe),
            new Program("serve", Development::serve),
            new Program("assign", Development::assign),
            new Program("collide", Development::collide));
}
