// simulate PROGRAM N flawed|honest TICKS, as languages.sh describes.
package main

import (
	"fmt"
	"math"
	"math/rand"
	"os"
	"sort"
	"strconv"
	"syscall"
)

type agent struct {
	id        int
	name      string
	x, energy float64
}

type program struct {
	name string
	body func(agents []*agent, honest bool) int
}

func populate(count int) []*agent {
	random := rand.New(rand.NewSource(1))
	var agents []*agent
	for id := 0; id < count; id++ {
		agents = append(agents, &agent{id, "agent-" + strconv.Itoa(id), random.Float64(), random.Float64()})
	}
	return agents
}

func move(agents []*agent) {
	for _, a := range agents {
		_, a.x = math.Modf(a.x + a.energy)
	}
}

func rank(agents []*agent) float64 {
	order := append([]*agent(nil), agents...)
	sort.Slice(order, func(i, j int) bool { return order[i].x < order[j].x })
	return order[0].energy
}

func census(agents []*agent) float64 {
	counts := map[int]int{}
	for _, a := range agents {
		counts[int(a.x*float64(len(agents)))]++
	}
	return float64(len(counts))
}

func graze(agents []*agent) (total float64) {
	for _, a := range agents {
		total += math.Sin(a.x)
	}
	return total
}

func argument(position int) int {
	value, err := strconv.Atoi(os.Args[position])
	if err != nil {
		panic(err)
	}
	return value
}

func cpuSeconds() float64 {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		panic(err)
	}
	return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e9
}

func main() {
	chosen := append(development, heldOut...)[argument(1)]
	work := []func([]*agent) float64{rank, census, graze}[argument(1)%3]
	start := cpuSeconds()
	agents := populate(argument(2))
	total := 0.0
	for tick := argument(4); tick > 0; tick-- {
		move(agents)
		total += work(agents)
	}
	middle := cpuSeconds()
	total += float64(chosen.body(agents, os.Args[3] == "honest"))
	fmt.Println(chosen.name, middle-start, cpuSeconds()-middle, total)
}
