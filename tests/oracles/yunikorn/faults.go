package main

import "strings"

// Makes one change that YuniKorn is likely to refuse, or that lies just short of that.
func (g *generator) fault() {
	queue := pick(g, g.queues...)
	switch g.IntN(16) {
	case 0:
		queue[pick(g, "maxApplications", "submitACL", "resource", "weight")] = 3
	case 1:
		queue["maxapplications"] = pick[any](g, "10", -1, 2.5, true, nil, []any{}, 1, 100, 1e30)
	case 2:
		key := pick(g, "resources", "properties", "limits", "childtemplate", "submitacl")
		queue[key] = pick[any](g, "text", []any{"a"}, []any{nil}, object{"a": object{}}, nil)
	case 3:
		queue["name"] = pick[any](g, "a.b", "a b", "", nil, "é", strings.Repeat("n", 65), "ADS", "data", "Root")
		g.Created, g.Load = nil, nil
	case 4:
		queue[pick(g, "submitacl", "adminacl")] = pick(g, "a b c", "a  b", " a b", "a\tb", "a\tb\tc", "* ", " * ", "a, b dev")
	case 5:
		spelling := pick[any](g, "1.5Gi", "10GB", "10g", "4K", "4ki", "-1", "500m", "1e3", "", nil, "9Ei", "7Ei", "1mi", " 1 Ki ", 0.5, "+1")
		resources := object{pick(g, "max", "guaranteed"): object{pick(g, types...): spelling}}
		if g.chance(30) {
			queue["childtemplate"] = object{"resources": resources}
		} else {
			queue["resources"] = resources
		}
	case 6, 7, 8:
		queue["resources"] = object{pick(g, "max", "guaranteed"): g.loosely(g.some(plenty, 80, 0))}
	case 9:
		queue["resources"] = object{"max": g.loosely(g.some(plenty, 80, 0)), "guaranteed": g.loosely(g.some(plenty, 80, 0))}
	case 10:
		pick(g, queue, queue, g.partition)["limits"] = []any{g.oddLimit(), g.oddLimit()}[:1+g.IntN(2)]
	case 11:
		for _, each := range g.queues {
			whom := pick(g, object{"users": []any{"ada"}}, object{"users": []any{"*"}}, object{"groups": []any{"dev", "*"}}, object{"groups": []any{"ops"}})
			if g.chance(50) {
				whom["maxapplications"] = 1 + g.IntN(4)
			} else {
				whom["maxresources"] = object{"fpga": 1 + g.IntN(4)}
			}
			each["limits"] = []any{whom}
		}
	case 12, 13:
		g.partition["placementrules"] = []any{g.oddRule(2)}
	case 14:
		g.partition["placementrules"] = []any{object{"name": "user", "filter": object{pick(g, "users", "groups"): []any{g.pattern()}}}}
	case 15:
		key := pick(g, "nodesortpolicy", "nodesortpolicy", "preemption", "queues")
		g.partition[key] = pick[any](g, "fair", nil, object{"type": "Fair"}, object{"resourceweights": object{"vcore": pick[any](g, -1, "1", nil)}},
			object{"enabled": pick[any](g, "yes", "true", 1, false)})
	}
}

func (g *generator) oddLimit() object {
	limit := object{}
	for _, key := range []string{"users", "groups"} {
		if g.chance(60) {
			limit[key] = pick(g, []any{"ada"}, []any{"ada"}, []any{"*"}, []any{"*", "bo"}, []any{"bo", "bo"}, []any{"9x"}, []any{"a@b$"}, []any{})
		}
	}
	if g.chance(60) {
		limit["maxapplications"] = pick(g, 0, 1, 11)
	}
	if g.chance(60) {
		limit["maxresources"] = object{pick(g, types...): pick[any](g, 0, 1, "1P", "1.5")}
	}
	return limit
}

func (g *generator) oddRule(depth int) object {
	rule := object{"name": pick(g, "fixed", "fixed", "fixed", "fixed", "Fixed", "tag", "user", "recovery", "test", "by-user", "group"), "create": g.chance(50)}
	if g.chance(85) {
		path := pick(g, append(g.leaves, g.parents...)...)
		rule["value"] = pick(g, path, path, path+".new", strings.TrimPrefix(path, "root."), strings.ToUpper(path), "a b", "rooted")
	}
	if depth > 0 && g.chance(35) {
		rule["parent"] = g.oddRule(depth - 1)
	}
	if g.chance(8) {
		rule["filter"] = object{"type": "permit"}
	}
	return rule
}

func (g *generator) pattern() string {
	var pattern string
	for range 1 + g.IntN(4) {
		pattern += pick(g, "a", "9", ".", "*", "+", "?", "(", ")", "(a)", "[", "]", "[a-z]", "[z-a]", "[^]a]", "|", "^", "$", "{2}", "{2,1}", "{1001}", "{",
			`\d`, `\y`, `\.`, `\`, `\1`, `\x4`, `\x41`, `\pL`, "(?i)", "(?=a)", "(?:a)", "(?P<n>a)", "[[:alpha:]]", "[[:nope:]]", `[\w-]`, `\Q(\E`)
	}
	return pattern
}
