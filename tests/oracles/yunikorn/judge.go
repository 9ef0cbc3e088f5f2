package main

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/apache/yunikorn-core/pkg/common/configs"
	"github.com/apache/yunikorn-core/pkg/common/resources"
	"github.com/apache/yunikorn-core/pkg/common/security"
	"github.com/apache/yunikorn-core/pkg/scheduler"
	"github.com/apache/yunikorn-core/pkg/scheduler/objects"
	"github.com/apache/yunikorn-core/pkg/scheduler/policies"
	"github.com/apache/yunikorn-core/pkg/scheduler/ugm"
	"github.com/apache/yunikorn-core/pkg/webservice/dao"
	"github.com/apache/yunikorn-scheduler-interface/lib/go/si"
	"go.yaml.in/yaml/v3"
)

// Case is a config, the state of its cluster, and what YuniKorn made of them.
type Case struct {
	Config  string            `json:"config"`
	Cluster map[string]string `json:"cluster,omitempty"`
	// The paths of leaves that a placement rule has created.
	Created []string        `json:"created,omitempty"`
	Load    map[string]Load `json:"load,omitempty"`
	// Whose limits to report.
	User   string   `json:"user,omitempty"`
	Groups []string `json:"groups,omitempty"`
	// Whether to keep the REST replies.
	WithReplies bool    `json:"with_replies,omitempty"`
	Answer      *Answer `json:"answer"`
}

// Load is what runs and waits in one leaf.
type Load struct {
	Allocated map[string]string `json:"allocated,omitempty"`
	Pending   map[string]string `json:"pending,omitempty"`
	Priority  int32             `json:"priority,omitempty"`
}

// Answer is about the partition `default`.
type Answer struct {
	// "validate", "start" or "reload", if that is where the config was refused.
	RefusedAt string `json:"refused_at,omitempty"`
	Refusal   string `json:"refusal,omitempty"`
	// Each queue's values, by their names in sharetree's JSON. Unset ones are left out.
	Queues map[string]map[string]any `json:"queues,omitempty"`
	// The orders in which each parent's waiting children came out of the sort.
	Orders        map[string][][]string `json:"orders,omitempty"`
	QueuesReply   string                `json:"queues_reply,omitempty"`
	ConfigReplies []string              `json:"config_replies,omitempty"`
}

const manager = "rm"

func validate(config []byte) error {
	_, err := configs.LoadSchedulerConfigFromByteArray(config)
	return err
}

func start(config []byte) (*scheduler.ClusterContext, error) {
	ugm.GetUserManager().ClearUserTrackers()
	ugm.GetUserManager().ClearGroupTrackers()
	ugm.GetUserManager().ClearConfigLimits()
	return scheduler.NewClusterContext(manager, "queues", config)
}

func judge(c Case) Case {
	config := []byte(c.Config)
	refused := func(stage string, err error) Case {
		c.Answer = &Answer{RefusedAt: stage, Refusal: err.Error()}
		return c
	}
	if err := validate(config); err != nil {
		return refused("validate", err)
	}
	context, err := start(config)
	if err != nil {
		return refused("start", err)
	}
	c.Answer = &Answer{Queues: map[string]map[string]any{}, Orders: map[string][][]string{}}
	if partition := context.GetPartitionWithoutClusterID("default"); partition != nil {
		c.fill(partition)
		c.measure(partition.GetQueue("root"))
		if c.WithReplies {
			reply := dao.ConfigDAOInfo{
				SchedulerConfig: configs.ConfigContext.Get("queues"),
				Extra:           map[string]string{"log.level": "INFO"},
			}
			c.Answer.QueuesReply = string(must(json.Marshal(partition.GetPartitionQueues())))
			c.Answer.ConfigReplies = []string{string(must(yaml.Marshal(reply))), string(must(json.Marshal(reply)))}
		}
	}
	if err := context.UpdateRMSchedulerConfig(manager, config); err != nil {
		return refused("reload", err)
	}
	return c
}

// Adds the node, the created queues and the applications.
func (c Case) fill(partition *scheduler.PartitionContext) {
	if c.Cluster != nil {
		size := must(resources.NewResourceFromConf(c.Cluster)).ToProto()
		check(partition.AddNode(objects.NewNode(&si.NodeInfo{NodeID: "node", SchedulableResource: size})))
	}
	for _, path := range c.Created {
		dot := strings.LastIndex(path, ".")
		if parent := partition.GetQueue(path[:dot]); parent != nil {
			must(objects.NewDynamicQueue(path[dot+1:], true, parent, nil))
		}
	}
	for path, load := range c.Load {
		queue := partition.GetQueue(path)
		if queue == nil {
			continue
		}
		queue.IncAllocatedResource(must(resources.NewResourceFromConf(load.Allocated)))
		if load.Pending == nil {
			continue
		}
		request := &si.AddApplicationRequest{ApplicationID: path, QueueName: path}
		application := objects.NewApplication(request, security.UserGroup{User: "submitter"}, nil, manager)
		application.SetQueue(queue)
		queue.AddApplication(application)
		check(application.AddAllocationAsk(objects.NewAllocationFromSI(&si.Allocation{
			AllocationKey:    path,
			ApplicationID:    path,
			Priority:         load.Priority,
			ResourcePerAlloc: must(resources.NewResourceFromConf(load.Pending)).ToProto(),
		})))
	}
}

func (c Case) measure(queue *objects.Queue) {
	info := queue.GetPartitionQueueDAOInfo(false)
	ratio := usageRatio(queue.GetAllocatedResource(), queue.GetGuaranteedResource(), queue.GetFairMaxResource())
	// As text, because a JSON reader may round the last digit.
	values := map[string]any{"usage_ratio": strconv.FormatFloat(ratio, 'g', -1, 64)}
	user := security.UserGroup{User: c.User, Groups: c.Groups}
	amounts := map[string]map[string]int64{
		"guaranteed":        info.GuaranteedResource,
		"max":               info.MaxResource,
		"effective_max":     queue.GetMaxResource().DAOMap(),
		"fair_max":          queue.GetFairMaxResource().DAOMap(),
		"allocated":         info.AllocatedResource,
		"pending":           info.PendingResource,
		"headroom":          info.HeadRoom,
		"abs_used_capacity": info.AbsUsedCapacity,
		"user_max":          ugm.GetUserManager().Headroom(queue.QueuePath, queue.QueuePath, user).DAOMap(),
	}
	for key, amount := range amounts {
		if len(amount) > 0 {
			values[key] = amount
		}
	}
	if info.CurrentPriority != configs.MinPriority {
		values["priority"] = info.CurrentPriority
	}
	if info.MaxRunningApps > 0 {
		values["max_applications"] = info.MaxRunningApps
	}
	if most := userApplications(queue.QueuePath, user); most > 0 {
		values["user_max_applications"] = most
	}
	c.Answer.Queues[queue.QueuePath] = values
	if orders := orders(queue); orders != nil {
		c.Answer.Orders[queue.QueuePath] = orders
	}
	for _, child := range queue.GetCopyOfChildren() {
		c.measure(child)
	}
}

// Starts applications until the user or group limits stop one. 0 if they never do.
func userApplications(path string, user security.UserGroup) int {
	const plenty = 12
	limits, crumb := ugm.GetUserManager(), resources.NewResourceFromMap(map[string]resources.Quantity{"crumb": 1})
	for count := range plenty {
		id := path + strconv.Itoa(count)
		if !limits.CanRunApp(path, id, user) {
			return count
		}
		limits.IncreaseTrackedResource(path, id, crumb, user)
		defer limits.DecreaseTrackedResource(path, id, crumb, user, true)
	}
	return 0
}

// YuniKorn takes the children from a map, in random order. Seeded shuffles stand in for that.
func orders(parent *objects.Queue) [][]string {
	children := waitingChildren(parent)
	if len(children) == 0 {
		return nil
	}
	slices.SortFunc(children, func(a, b *objects.Queue) int { return strings.Compare(a.Name, b.Name) })
	random := rand.New(rand.NewPCG(1, 1))
	seen := map[string]bool{}
	for range 48 {
		queues := slices.Clone(children)
		random.Shuffle(len(queues), func(a, b int) { queues[a], queues[b] = queues[b], queues[a] })
		var fairMaxes []*resources.Resource
		for _, queue := range queues {
			fairMaxes = append(fairMaxes, queue.GetFairMaxResource())
		}
		sortQueue(queues, fairMaxes, policies.FairSortPolicy, parent.IsPrioritySortEnabled())
		var names []string
		for _, queue := range queues {
			names = append(names, queue.Name)
		}
		seen[strings.Join(names, " ")] = true
	}
	var found [][]string
	for _, order := range slices.Sorted(maps.Keys(seen)) {
		found = append(found, strings.Fields(order))
	}
	return found
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
