package main

import (
	"fmt"

	"github.com/ecc/ecc/internal/checks/subject"
)

var costedCurves = []string{"SM2", "P-256", "B-233", "K-283", customName}

// A cost is what one backend and multiplier take for each of mainOps, in microseconds.
type cost struct {
	Curve, Pair string
	Times       []float64
}

func (s *runner) costs() (all []cost, err error) {
	for _, name := range costedCurves {
		if !s.filter.MatchString("cost/" + name) {
			continue
		}
		curve, err := ourCurve(name)
		if err != nil {
			return nil, err
		}
		for _, v := range subject.Variants(curve) {
			tasks, err := mainTasks(name, v)
			if err != nil {
				return nil, fmt.Errorf("%s with %s: %w", name, v.Pair(), err)
			}
			times, err := fastest(passes*s.perRow, tasks...)
			if err != nil {
				return nil, err
			}
			fmt.Printf("%-34s %8.1f µs for %s\n", "cost/"+name+"/"+v.Pair(), times, mainOps)
			all = append(all, cost{name, v.Pair(), times})
		}
	}
	return all, nil
}

// mainTasks returns a variant's mainOps, checked against the curve's default.
func mainTasks(name string, variant subject.Variant) ([]task, error) {
	standard, err := ourLibrary(name, false)
	if err != nil {
		return nil, err
	}
	tasks := make([]task, len(mainOps))
	for i, op := range mainOps {
		if tasks[i], err = curveTask(op, ourVariant(variant), standard); err != nil {
			return nil, err
		}
	}
	return tasks, nil
}
