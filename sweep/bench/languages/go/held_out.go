// Ten more accidental quadratics, written after the analysis.
package main

import (
	"container/list"
	"encoding/json"
	"sort"
	"strings"
)

func pairUp(agents []*agent, honest bool) (total int) {
	for _, a := range agents {
		others := agents
		if !honest {
			others = nil
			for _, other := range agents {
				if other != a {
					others = append(others, other)
				}
			}
		}
		total += others[int(a.x*float64(len(others)))].id
	}
	return total
}

func schedule(agents []*agent, honest bool) int {
	events := list.New()
	for _, a := range agents {
		later := events.Front()
		for !honest && later != nil && later.Value.(*agent).x < a.x {
			later = later.Next()
		}
		if later == nil {
			events.PushBack(a)
		} else {
			events.InsertBefore(a, later)
		}
	}
	return events.Len()
}

func checkpoint(agents []*agent, honest bool) (written int) {
	var done []int
	for _, a := range agents {
		if honest {
			done = done[:0]
		}
		done = append(done, a.id)
		text, _ := json.Marshal(done)
		written += len(text)
	}
	return written
}

func locateLines(agents []*agent, honest bool) (line int) {
	var text strings.Builder
	for _, a := range agents {
		text.WriteString(a.name + "\n")
		if line++; !honest {
			line = strings.Count(text.String(), "\n")
		}
	}
	return line
}

func insertSorted(agents []*agent, honest bool) int {
	var times []float64
	for _, a := range agents {
		times = append(times, a.x)
		if !honest {
			at := sort.SearchFloat64s(times[:len(times)-1], a.x)
			copy(times[at+1:], times[at:])
			times[at] = a.x
		}
	}
	sort.Float64s(times)
	return len(times)
}

type market struct {
	trades []float64
	total  float64
}

func (m *market) volume() (sum float64) {
	for _, amount := range m.trades {
		sum += amount
	}
	return sum
}

func trade(agents []*agent, honest bool) int {
	var m market
	for _, a := range agents {
		m.trades = append(m.trades, a.energy)
		if m.total += a.energy; !honest {
			m.total = m.volume()
		}
	}
	return int(m.total)
}

func roster(agents []*agent, honest bool) (written int) {
	var names []string
	for _, a := range agents {
		if honest {
			names = names[:0]
		}
		names = append(names, a.name)
		written += len(strings.Join(names, ","))
	}
	return written
}

func explore(agents []*agent, honest bool) (reached int) {
	visited := make([]int, len(agents))
	for _, a := range agents {
		if !honest {
			visited = make([]int, len(agents))
		}
		if next := int(a.x * float64(len(agents))); visited[next] != a.id+1 {
			visited[next] = a.id + 1
			reached++
		}
	}
	return reached
}

func ancestry(agents []*agent, honest bool) (generations int) {
	parents := map[int]int{}
	for _, a := range agents[1:] {
		parents[a.id] = a.id - 1
		if honest {
			parents[a.id] = 0
		}
		for at := a.id; at != 0; at = parents[at] {
			generations++
		}
	}
	return generations
}

func nearest(agents []*agent, honest bool) (total int) {
	for i, a := range agents {
		candidates := agents
		if honest {
			candidates = agents[i-i%4 : i+1]
		}
		best, least := a, 2.0
		for _, other := range candidates {
			if d := (a.x - other.x) * (a.x - other.x); other != a && d < least {
				best, least = other, d
			}
		}
		total += best.id
	}
	return total
}

var heldOut = []program{
	{"pairUp", pairUp}, {"schedule", schedule}, {"checkpoint", checkpoint}, {"locateLines", locateLines},
	{"insertSorted", insertSorted}, {"trade", trade}, {"roster", roster}, {"explore", explore},
	{"ancestry", ancestry}, {"nearest", nearest},
}
