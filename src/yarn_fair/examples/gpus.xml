<?xml version="1.0"?>
<allocations>
  <defaultQueueSchedulingPolicy>drf</defaultQueueSchedulingPolicy>
  <queue name="training">
    <minResources>memory-mb=16384, vcores=8, yarn.io/gpu=12</minResources>
  </queue>
  <queue name="inference">
    <weight>2</weight>
    <maxResources>memory-mb=25%, vcores=20%</maxResources>
    <maxAMShare>-1</maxAMShare>
  </queue>
  <!-- This spelling leaves the queue no GPUs. -->
  <queue name="etl">
    <weight>4</weight>
    <minResources>8192 mb, 60 vcores</minResources>
    <maxResources>81920 mb, 80 vcores</maxResources>
  </queue>
  <queue name="default">
    <maxResources>memory-mb=20480, vcores=20, yarn.io/gpu=1</maxResources>
  </queue>
</allocations>
