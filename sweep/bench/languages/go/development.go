// Ten accidental quadratics, each with its honest twin.
package main

import (
	"math"
	"sort"
	"strings"
)

func contains(ids []int, id int) bool {
	for _, other := range ids {
		if other == id {
			return true
		}
	}
	return false
}

func infect(agents []*agent, honest bool) int {
	var ids []int
	seen := make([]bool, len(agents))
	for _, a := range agents {
		if honest && !seen[a.id] || !honest && !contains(ids, a.id) {
			ids, seen[a.id] = append(ids, a.id), true
		}
	}
	return len(ids)
}

func cull(agents []*agent, honest bool) int {
	living := append([]*agent(nil), agents...)
	for i := 0; i < len(living); i++ {
		if living[i].energy < 0.5 && honest {
			living[i], living = living[len(living)-1], living[:len(living)-1]
		} else if living[i].energy < 0.5 {
			living = append(living[:i], living[i+1:]...)
		}
	}
	return len(living)
}

func describe(agents []*agent, honest bool) int {
	var builder strings.Builder
	log := ""
	for _, a := range agents {
		if honest {
			builder.WriteString(a.name)
		} else {
			log += a.name
		}
	}
	return len(log) + builder.Len()
}

func record(agents []*agent, honest bool) int {
	var history []float64
	for _, a := range agents {
		if honest {
			history = append(history, a.x)
		} else {
			history = append([]float64{a.x}, history...)
		}
	}
	return len(history)
}

type directory struct{ agents []*agent }

func (d *directory) search(name string) *agent {
	for _, a := range d.agents {
		if a.name == name {
			return a
		}
	}
	return nil
}

func deliver(agents []*agent, honest bool) (total int) {
	everyone := &directory{agents}
	for _, a := range agents {
		if !honest {
			a = everyone.search(a.name)
		}
		total += a.id
	}
	return total
}

func enqueue(agents []*agent, honest bool) int {
	var times []float64
	for _, a := range agents {
		times = append(times, a.x)
		if !honest {
			sort.Float64s(times)
		}
	}
	sort.Float64s(times)
	return len(times)
}

func strongest(agents []*agent, honest bool) int {
	energies := map[int]float64{}
	most := 0.0
	for _, a := range agents {
		energies[a.id] = a.energy
		most = math.Max(most, a.energy)
		if !honest {
			for _, energy := range energies {
				most = math.Max(most, energy)
			}
		}
	}
	return int(1000 * most)
}

func snapshot(agents []*agent, honest bool) int {
	places := map[int]float64{}
	for _, a := range agents {
		if !honest {
			before := places
			places = make(map[int]float64, len(before))
			for id, x := range before {
				places[id] = x
			}
		}
		places[a.id] = a.x
	}
	return len(places)
}

type link struct{ next *link }

func chain(agents []*agent, honest bool) (length int) {
	head := &link{}
	tail := head
	for range agents {
		if !honest {
			for tail = head; tail.next != nil; {
				tail = tail.next
			}
		}
		tail.next = &link{}
		tail, length = tail.next, length+1
	}
	return length
}

func collide(agents []*agent, honest bool) (hits int) {
	for i, a := range agents {
		others := agents[i+1:]
		if honest && len(others) > 3 {
			others = others[:3]
		}
		for _, other := range others {
			if math.Abs(a.x-other.x) < 1e-6 {
				hits++
			}
		}
	}
	return hits
}

var development = []program{
	{"infect", infect}, {"cull", cull}, {"describe", describe}, {"record", record}, {"deliver", deliver},
	{"enqueue", enqueue}, {"strongest", strongest}, {"snapshot", snapshot}, {"chain", chain}, {"collide", collide},
}
