package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

type object = map[string]any

// Amounts in base units.
type amounts = map[string]int64

var (
	types  = []string{"memory", "vcore", "nvidia.com/gpu", "pods"}
	plenty = amounts{"memory": 400 << 30, "vcore": 200_000, "nvidia.com/gpu": 32, "pods": 500}
	names  = []string{"ads", "batch", "ci", "Data", "etl", "ml-a", "ml_b", "7", "web", "x@y:z", "root", "rooted"}
	users  = []string{"ada", "bo", "cy@example.org", "*"}
	groups = []string{"dev", "ops", "*"}
)

// Builds one case: a config that is most likely sound, and then perhaps some faults.
type generator struct {
	*rand.Rand
	Case
	queues    []object
	partition object
	parents   []string
	leaves    []string
}

func generate(seed, number uint64) Case {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, number))}
	g.Load = map[string]Load{}
	g.WithReplies = number%20 == 0
	g.User = pick(g, "ada", "bo", "stranger")
	g.Groups = pick(g, nil, []string{"dev"}, []string{"ops", "dev"}, []string{"guests"})
	if g.chance(85) {
		g.Cluster = g.spelt(g.some(plenty, 90, 20))
	}
	root := g.queue("root", "root", 0, plenty, plenty, 0)
	g.partition = object{"name": pick(g, "default", "default", "Default", ""), "queues": []any{root}}
	if children, has := root["queues"].([]any); has && len(children) > 1 && g.chance(15) {
		g.partition["queues"] = children
	}
	if limits := root["limits"]; limits != nil && g.chance(40) {
		g.partition["limits"] = limits
		if g.chance(70) {
			delete(root, "limits")
		}
	}
	if g.chance(30) {
		g.partition["placementrules"] = []any{g.rule()}
	}
	if g.chance(15) {
		g.partition["nodesortpolicy"] = object{"type": pick(g, "fair", "binpacking"), "resourceweights": object{"vcore": 1.5}}
	}
	file := object{"partitions": []any{g.partition}}
	if g.chance(8) {
		other := object{"name": pick(g, "gpu", "gpu", "gpu", "DEFAULT"), "queues": []any{object{"name": "a"}}}
		g.queues = append(g.queues, other["queues"].([]any)[0].(object))
		file["partitions"] = pick(g, []any{other, g.partition}, []any{g.partition, other})
	}
	for faulty := g.chance(38); faulty; faulty = g.chance(25) {
		g.fault()
	}
	g.Config = g.written(file)
	return g.Case
}

func (g *generator) queue(name, path string, depth int, ceiling, promised amounts, applications int) object {
	queue := object{"name": name}
	g.queues = append(g.queues, queue)
	ceiling, promised = maps.Clone(ceiling), maps.Clone(promised)
	if depth > 0 {
		queue["resources"] = g.resources(ceiling, promised)
	}
	if applications > 0 || g.chance(10) {
		applications = max(8, applications/2+g.IntN(5)-4)
		queue["maxapplications"] = applications
	}
	if g.chance(30) {
		queue["properties"] = g.properties()
	}
	if g.chance(20) {
		queue[pick(g, "submitacl", "adminacl")] = pick(g, "*", "ada,bo dev", " ops", "ada")
	}
	if g.chance(15) {
		queue["limits"] = g.limits(ceiling, depth)
	}
	if g.chance(20) {
		queue["childtemplate"] = pick(g,
			object{"resources": g.resources(maps.Clone(plenty), maps.Clone(plenty)), "properties": g.properties()},
			object{"maxapplications": g.IntN(3)},
			object{"resources": object{"max": object{"memory": pick[any](g, 0, nil)}}})
	}
	count := 0
	if depth == 0 || g.chance(45-15*depth) {
		count = 1 + g.IntN(4)
	}
	var children []any
	for _, at := range g.Perm(len(names))[:count] {
		share := amounts{}
		for _, kind := range types {
			share[kind] = min(promised[kind], ceiling[kind]) / int64(count)
		}
		child := names[at]
		children = append(children, g.queue(child, path+"."+strings.ToLower(child), depth+1, ceiling, share, applications))
	}
	if count == 0 && g.chance(90) {
		g.load(path)
		return queue
	}
	if count > 0 {
		queue["queues"] = children
	}
	if count == 0 || g.chance(40) {
		queue["parent"] = count == 0 || g.chance(85)
	}
	g.parents = append(g.parents, path)
	if g.chance(25) {
		g.Created = append(g.Created, path+".made")
		g.load(path + ".made")
	}
	return queue
}

// Narrows `ceiling` and `promised` to what it sets.
func (g *generator) resources(ceiling, promised amounts) object {
	resources := object{}
	if g.chance(55) {
		most := g.some(ceiling, 60, 0)
		maps.Copy(ceiling, most)
		resources["max"] = g.loosely(most)
	}
	if g.chance(55) {
		for _, kind := range types {
			promised[kind] = min(promised[kind], ceiling[kind])
		}
		least := g.some(promised, 60, 0)
		maps.Copy(promised, least)
		resources["guaranteed"] = g.loosely(least)
	}
	return resources
}

// Some of the types, each at `floor` percent of `whole` or more.
func (g *generator) some(whole amounts, chance, floor int) amounts {
	part := amounts{}
	for _, kind := range types {
		if g.chance(chance) {
			percent := max(floor, pick(g, 0, 10, 25, 29, 50, 50, 75, 100, 100, 1+g.IntN(100)))
			part[kind] = whole[kind] * int64(percent) / 100
			if unit := pick[int64](g, 1<<30, 1<<30, 1e9, 1<<20, 1); kind == "memory" {
				part[kind] -= part[kind] % unit
			}
		}
	}
	return part
}

func (g *generator) spelt(part amounts) map[string]string {
	if len(part) == 0 {
		return nil
	}
	suffixes := amounts{"Gi": 1 << 30, "G": 1e9, "Mi": 1 << 20, " M": 1e6, "k": 1e3}
	spelt := map[string]string{}
	for kind, amount := range part {
		spelt[kind] = fmt.Sprint(amount)
		if kind == "vcore" {
			spelt[kind] += "m"
			if amount%1000 == 0 {
				spelt[kind] = fmt.Sprint(amount / 1000)
			}
			continue
		}
		for _, suffix := range []string{"k", " M", "Mi", "G", "Gi"} {
			if amount > 0 && amount%suffixes[suffix] == 0 {
				spelt[kind] = fmt.Sprint(amount/suffixes[suffix], suffix)
			}
		}
	}
	return spelt
}

// As spelt, with some plain numbers out of their quotes.
func (g *generator) loosely(part amounts) object {
	loose, spelt := object{}, g.spelt(part)
	for _, kind := range slices.Sorted(maps.Keys(spelt)) {
		loose[kind] = spelt[kind]
		if kind != "vcore" && kind != "memory" && g.chance(70) {
			loose[kind] = part[kind]
		}
	}
	return loose
}

func (g *generator) load(path string) {
	g.leaves = append(g.leaves, path)
	positive := func(part amounts) map[string]string {
		maps.DeleteFunc(part, func(_ string, amount int64) bool { return amount == 0 })
		return g.spelt(part)
	}
	little := amounts{"memory": 40 << 30, "vcore": 10_000, "nvidia.com/gpu": 4, "pods": 100}
	load := Load{Allocated: positive(g.some(little, pick(g, 0, 70, 90), 0))}
	load.Pending = positive(g.some(little, pick(g, 0, 40, 90), 0))
	load.Priority = pick[int32](g, 0, 0, 0, 0, 0, 0, 100, -5, 2_000_000_000)
	g.Load[path] = load
}

func (g *generator) properties() object {
	choices := map[string][]any{
		"priority.offset":           {"10", -10, "+3", "2000000000", "-2147483648", "3000000000", "high", " 1"},
		"priority.policy":           {"fence", "Fence", "default", "wall"},
		"application.sort.priority": {"disabled", "DISABLED", "enabled", "off", ""},
		"application.sort.policy":   {"fair", "fifo", "stateaware", "Fair"},
		"preemption.delay":          {"10s", "10"},
		"colour":                    {"red"},
	}
	properties := object{}
	for _, key := range slices.Sorted(maps.Keys(choices)) {
		if g.chance(30) {
			properties[key] = pick(g, choices[key]...)
		}
	}
	return properties
}

func (g *generator) limits(ceiling amounts, depth int) []any {
	var limits []any
	for at, name := range slices.Concat(users, groups) {
		if !g.chance(35) {
			continue
		}
		limit := object{"limit": "label", "maxapplications": 8 - 2*depth}
		switch {
		case at < len(users):
			limit["users"] = []any{name}
		case name == "*":
			limits = append(limits, object{"groups": []any{"admins"}, "maxapplications": 8 - 2*depth})
			fallthrough
		default:
			limit["groups"] = []any{name}
		}
		most := g.some(ceiling, 50, 50)
		for kind := range most {
			most[kind] >>= depth
		}
		if most["memory"]+most["vcore"] > 0 {
			limit["maxresources"] = g.loosely(most)
		}
		limits = append(limits, limit)
	}
	return limits
}

func (g *generator) rule() object {
	rule := object{"name": pick(g, "provided", "User", "tag", "fixed"), "create": g.chance(70)}
	switch rule["name"] {
	case "tag":
		rule["value"] = "namespace"
	case "fixed":
		rule["value"] = pick(g, append(g.leaves, "elsewhere")...)
		return rule
	}
	if g.chance(30) {
		rule["parent"] = object{"name": "fixed", "value": pick(g, g.parents...)}
	}
	if g.chance(30) {
		rule["filter"] = object{"type": pick(g, "allow", "Deny"), pick(g, "users", "groups"): []any{pick(g, "ada", "dev.*")}}
	}
	return rule
}

// The file as block YAML with some flow maps and comments, or as JSON.
func (g *generator) written(file object) string {
	if g.chance(5) {
		return string(must(json.MarshalIndent(file, "", " ")))
	}
	var document yaml.Node
	check(document.Encode(file))
	g.restyle(&document)
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(pick(g, 2, 2, 4))
	if g.chance(40) {
		encoder.CompactSeqIndent()
	}
	check(encoder.Encode(&document))
	if g.chance(2) {
		return strings.Replace(text.String(), "partitions:", "checksum: a\nchecksum: b\npartitions:", 1)
	}
	return strings.ReplaceAll(text.String(), "\n", pick(g, "\n", "\n", "\n", "\r\n"))
}

func (g *generator) restyle(node *yaml.Node) {
	if node.Kind == yaml.MappingNode {
		for at := 0; at < len(node.Content); at += 2 {
			if node.Content[at].Value == "name" && g.chance(90) {
				node.Content = slices.Concat(node.Content[at:at+2], node.Content[:at], node.Content[at+2:])
			}
		}
	}
	switch {
	case node.Kind != yaml.ScalarNode && len(node.Content) <= 4 && g.chance(10):
		node.Style = yaml.FlowStyle
		return
	case node.Kind == yaml.MappingNode && len(node.Content) > 0 && node.Content[1].Kind == yaml.ScalarNode && g.chance(10):
		node.Content[1].LineComment = "# a remark"
	}
	for _, child := range node.Content {
		g.restyle(child)
	}
}

func (g *generator) chance(percent int) bool {
	return g.IntN(100) < percent
}

func pick[T any](g *generator, choices ...T) T {
	return choices[g.IntN(len(choices))]
}
