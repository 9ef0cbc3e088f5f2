title: YARN Fair clusters

trees:
  shop:
    settings: { cluster: "memory=1024000,vcores=400" }
    text: |
      <allocations>
        <queue name="orders">
          <minResources>204800 mb, 80 vcores</minResources>
        </queue>
        <queue name="batch">
          <weight>4</weight>
          <queue name="recommend"><weight>3</weight></queue>
          <queue name="exports"><maxResources>102400 mb, 40 vcores</maxResources></queue>
        </queue>
        <queue name="analysts"><weight>3</weight></queue>
        <queue name="default"><maxResources>51200 mb, 20 vcores</maxResources></queue>
      </allocations>
    edits: |
      analysts.activity = idle
      default.activity = idle
  teaching:
    settings: { cluster: "memory=262144,vcores=96" }
    text: |
      <allocations>
        <queueMaxAMShareDefault>0.25</queueMaxAMShareDefault>
        <userMaxAppsDefault>2</userMaxAppsDefault>
        <queue name="courses">
          <weight>2</weight>
          <queue name="databases"><maxAMShare>0.75</maxAMShare></queue>
          <queue name="statistics"/>
        </queue>
        <queue name="theses"/>
        <queue name="default"/>
      </allocations>

stages:
  - id: shop
    title: An online shop by night
    tree: shop
    panes: picture steps table
    columns: weight activity steady_fair_share instantaneous_fair_share
    text: |
      The analysts have gone home. {recommend} has a [steady share] of {recommend.steady_fraction} of the memory, but its
      [instantaneous share] is {recommend.instantaneous_fraction}.

      Make {analysts} busy, and {orders} still keeps its minimum.

  - id: teaching
    title: A teaching cluster
    tree: teaching
    columns: weight instantaneous_fair_share max_am_share am_limit
    text: |
      A class sends in many tiny jobs at once, and each needs an [ApplicationMaster].

      {databases} and {statistics} have the same share. But one has raised its [maxAMShare], and has {databases.am_limit#memory} MB
      for them, where the other has {statistics.am_limit#memory} MB.

ending: See where the water stands in your own file.
