package main

import (
	_ "unsafe" // For go:linkname, since YuniKorn does not export its sort.

	"github.com/apache/yunikorn-core/pkg/common/resources"
	"github.com/apache/yunikorn-core/pkg/scheduler/objects"
	"github.com/apache/yunikorn-core/pkg/scheduler/policies"
)

//go:linkname waitingChildren github.com/apache/yunikorn-core/pkg/scheduler/objects.(*Queue).sortQueues
func waitingChildren(parent *objects.Queue) []*objects.Queue

//go:linkname sortQueue github.com/apache/yunikorn-core/pkg/scheduler/objects.sortQueue
func sortQueue(queues []*objects.Queue, fairMaxes []*resources.Resource, policy policies.SortPolicy, byPriority bool)

//go:linkname usageRatio github.com/apache/yunikorn-core/pkg/common/resources.getFairShare
func usageRatio(allocated, guaranteed, fairMax *resources.Resource) float64
