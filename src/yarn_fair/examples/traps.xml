<?xml version="1.0"?>
<allocations>
  <queue name="root">
    <queueMaxAppsDefault>50</queueMaxAppsDefault>
    <queue name="default">
      <maxResources>memory-mb=20480</maxResources>
    </queue>
    <queue name="billing">
      <wieght>3</wieght>
      <minResources>25%</minResources>
    </queue>
    <queue name="solvers">
      <weight>2</weight>
      <schedulingPolicy>drf</schedulingPolicy>
    </queue>
    <queue name="analysts">
      <maxAMShare>0.75</maxAMShare>
      <maxResources>40 GB, 32 cores</maxResources>
      <queue name="sales"/>
      <queue name="risk"/>
    </queue>
  </queue>
</allocations>
