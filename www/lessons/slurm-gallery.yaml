title: Slurm clusters

trees:
  university: |
    Account|User|RawShares|RawUsage
    root|||
     root|root|1|0
     engineering||400|
      fluids||3|
       fluids|amara|1|91820400
       fluids|jonas|1|12400310
       fluids|wei|1|0
      robotics||1|
       robotics|ines|1|8210045
       robotics|tomas|1|640200
     medicine||350|
      genomics||2|
       genomics|priya|1|30551800
       genomics|sam|1|2200900
      imaging||2|
       imaging|lena|1|5107700
       imaging|wei|1|19004100
     humanities||50|
      linguistics||1|
       linguistics|noor|1|14300750
       linguistics|otto|1|0
  condo: |
    Account|User|RawShares|RawUsage
    root|||
     root|root|1|0
     climate||1536|
      climate|hana|parent|402118000
      climate|ivo|parent|9100400
      climate|mei|parent|0
     proteins||512|
      proteins|kofi|parent|61250900
      proteins|rosa|parent|20870000
     free||64|
      free|ali|1|18400300
      free|bea|1|2100050
      free|carl|1|0
  awards:
    settings: { algorithm: classic }
    text: |
      Account|User|RawShares|RawUsage
      root|||
       fusion||5000|
        fusion|dara|1|710000000
        fusion|emil|1|95000000
       cosmos||3000|
        cosmos|farah|1|120000000
        cosmos|gil|1|0
       startup||200|
        startup|hugo|1|64000000
        startup|iris|1|1000000

stages:
  - id: university
    title: A university
    tree: university
    panes: picture steps table
    columns: shares usage level_fs fairshare
    text: |
      Faculties hold [shares] by what they pay, and divide them among their labs.

      One person works in two labs, and so has two [associations]. As {fluids/wei} has run nothing in {fluids}, you might
      expect jobs to start sooner there. But that row has a [FairShare] of {fluids/wei.fairshare|n}, against
      {imaging/wei.fairshare|n} in {imaging}.

  - id: condo
    title: Labs that buy in
    tree: condo
    text: |
      Each lab gets a share for every processor core that it bought, and everyone else uses a small {free} account.

      The labs’ members are all set to [parent], so they score alike. {hana} has {hana.norm_usage|%} of the cluster’s usage
      and {mei} has none, and both have {mei.fairshare|n}.

  - id: awards
    title: A centre with yearly awards
    tree: awards
    columns: shares usage effective_usage fairshare
    text: |
      Each project’s shares are the hours that it was awarded, and the cluster uses the [classic] method.

      {startup} has {startup.norm_shares|%} of the shares and {startup.norm_usage|%} of the usage. {iris} has run very little, but
      is charged for some of what {hugo} ran, and has {iris.fairshare|n}.

ending: Your own cluster has surprises of its own.
