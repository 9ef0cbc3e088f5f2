<?xml version="1.0"?>
<allocations>
  <queue name="production">
    <weight>3</weight>
    <queue name="pipelines">
      <weight>3</weight>
    </queue>
    <!-- Small, but it must never run dry. -->
    <queue name="reports">
      <minResources>16384 mb, 8 vcores</minResources>
    </queue>
  </queue>
  <queue name="research">
    <weight>2</weight>
    <queue name="models">
      <weight>2</weight>
    </queue>
    <queue name="notebooks">
      <maxAMShare>0.75</maxAMShare>
    </queue>
  </queue>
  <queue name="streaming">
    <minResources>12288 mb, 12 vcores</minResources>
  </queue>
  <!-- Whatever names no queue is kept small. -->
  <queue name="default">
    <maxResources>6400 mb, 10 vcores</maxResources>
  </queue>
</allocations>
