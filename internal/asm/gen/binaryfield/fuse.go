package binaryfield

import (
	"slices"
	"strings"
)

// everyLane is the lane of a value that all lanes hold.
const everyLane = -1

// A value is a field element in one lane of some nodes.
type value struct {
	chunks []*node
	wide   wide // instead of chunks, for a product that may yet share a reduction
	lane   int
}

// A fusion turns a formula into one kernel.
type fusion struct {
	*builder
	formula formula
	// With perLane, each parameter is an array, and each lane has its own entry.
	// Otherwise the lanes share the work of a statement with two targets.
	perLane   bool
	variables map[string]value
}

func (b *builder) fuse(f formula, perLane bool) {
	u := fusion{builder: b, formula: f, perLane: perLane, variables: map[string]value{}}
	statements := f.statements()
	var outputs []string
	for _, s := range statements {
		for i, v := range u.evaluateAll(s.values) {
			name := s.targets[i]
			if strings.Contains(name, ".") {
				outputs = append(outputs, name)
			}
			if mentions(statements, name) > 1 || slices.Contains(outputs, name) {
				v = u.reduced(v)
			}
			u.variables[name] = v
		}
	}
	var stores []store
	for _, name := range outputs {
		pointer, offset, stride := u.locate(name)
		v := u.variables[name]
		if !perLane {
			stores = append(stores, storeElement(pointer, offset, v.chunks, v.lane)...)
			continue
		}
		for lane := range b.lanes {
			stores = append(stores, storeElement(pointer, offset+lane*stride, v.chunks, lane)...)
		}
	}
	b.store(stores)
}

func mentions(statements []statement, name string) (count int) {
	for _, s := range statements {
		for _, e := range s.values {
			count += e.uses(name)
		}
	}
	return count
}

// locate returns where a parameter's field is, and the size of the parameter.
func (u *fusion) locate(name string) (pointer string, offset, size int) {
	pointer, member, _ := strings.Cut(name, ".")
	for _, p := range u.formula.params {
		if i := slices.Index(layouts[p.typ], member); p.name == pointer && i >= 0 {
			return pointer, 8 * elementWords * i, 8 * elementWords * len(layouts[p.typ])
		}
	}
	panic("binaryfield: " + u.formula.name + " has no " + name)
}

func (u *fusion) variable(name string) value {
	if v, ok := u.variables[name]; ok {
		return v
	}
	pointer, offset, stride := u.locate(name)
	v := value{chunks: u.loadElement(pointer, offset), lane: everyLane}
	if u.perLane && u.lanes == 2 {
		return u.pack(v, value{chunks: u.loadElement(pointer, offset+stride), lane: everyLane})
	}
	return v
}

func (u *fusion) evaluateAll(list []expr) (values []value) {
	if len(list) == 2 && u.lanes == 2 && !u.perLane {
		both := u.reduced(u.evaluatePair(list[0], list[1]))
		return []value{{chunks: both.chunks, lane: 0}, {chunks: both.chunks, lane: 1}}
	}
	for _, e := range list {
		values = append(values, u.evaluate(e))
	}
	return values
}

func (u *fusion) evaluate(e expr) value {
	switch {
	case e.args == nil:
		return u.variable(e.name)
	case e.name == "choose":
		mask := u.binary(opEqual32, u.splat(u.arg(e.args[0].name)), u.constant32(1))
		x, y, lane := u.align(u.evaluate(e.args[1]), u.evaluate(e.args[2]))
		chosen := value{lane: lane}
		for i := range x {
			chosen.chunks = append(chosen.chunks, u.node(node{op: opChoose, a: x[i], b: y[i], c: mask}))
		}
		return chosen
	}
	return u.apply(e.name, u.evaluateArgs(e))
}

func (u *fusion) evaluateArgs(e expr) (args []value) {
	for _, arg := range e.args {
		args = append(args, u.evaluate(arg))
	}
	return args
}

// evaluatePair computes two expressions of the same shape, one in each lane.
func (u *fusion) evaluatePair(left, right expr) value {
	if left.args == nil || left.name != right.name {
		return u.pack(u.evaluate(left), u.evaluate(right))
	}
	var args []value
	for i := range left.args {
		args = append(args, u.evaluatePair(left.args[i], right.args[i]))
	}
	return u.apply(left.name, args)
}

// pack puts x in lane 0 and y in lane 1. From then on they are worked on as one
// value, and so count as being in the same lane.
func (u *fusion) pack(x, y value) (both value) {
	x, y = u.reduced(x), u.reduced(y)
	for i := range x.chunks {
		both.chunks = append(both.chunks, u.blend(u.toLane(x.chunks[i], x.lane, 0), u.toLane(y.chunks[i], y.lane, 1)))
	}
	return both
}

// align brings two values into one lane.
func (u *fusion) align(x, y value) (a, b []*node, lane int) {
	x, y = u.reduced(x), u.reduced(y)
	if lane = x.lane; lane == everyLane {
		lane = y.lane
	}
	for _, chunk := range y.chunks {
		b = append(b, u.toLane(chunk, y.lane, lane))
	}
	return x.chunks, b, lane
}

func (u *fusion) apply(operation string, args []value) value {
	if operation == "sq" {
		return value{wide: u.square(u.graph, u.reduced(args[0]).chunks), lane: args[0].lane}
	}
	x, y := args[0], args[1]
	if operation == "+" && x.wide != nil && y.wide != nil && x.lane == y.lane {
		return value{wide: u.xorAll(x.wide, y.wide, 0), lane: x.lane}
	}
	a, b, lane := u.align(x, y)
	if operation == "+" {
		return value{chunks: u.xorAll(a, b, 0), lane: lane}
	}
	return value{wide: u.multiply(u.graph, a, b), lane: lane}
}

func (u *fusion) reduced(v value) value {
	if v.wide != nil {
		return value{chunks: u.reduce(u.graph, v.wide), lane: v.lane}
	}
	return v
}
