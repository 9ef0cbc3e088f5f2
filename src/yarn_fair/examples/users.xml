<?xml version="1.0"?>
<allocations>
  <defaultQueueSchedulingPolicy>drf</defaultQueueSchedulingPolicy>
  <queueMaxAMShareDefault>0.25</queueMaxAMShareDefault>
  <userMaxAppsDefault>10</userMaxAppsDefault>

  <queue name="default"/>
  <queue name="nightly">
    <weight>4</weight>
    <schedulingPolicy>fifo</schedulingPolicy>
    <allowPreemptionFrom>false</allowPreemptionFrom>
  </queue>
  <!-- Everyone gets a queue of their own in here when they first submit. -->
  <queue name="users" type="parent">
    <weight>5</weight>
    <maxChildResources>20%</maxChildResources>
    <maxRunningApps>60</maxRunningApps>
    <fairSharePreemptionTimeout>120</fairSharePreemptionTimeout>
    <queue name="dashboards">
      <weight>2</weight>
    </queue>
  </queue>

  <queuePlacementPolicy>
    <rule name="specified" create="false"/>
    <rule name="nestedUserQueue">
      <rule name="default" queue="users"/>
    </rule>
  </queuePlacementPolicy>
</allocations>
