format: 1
title: Two security groups that wait for each other
summary: >-
  A tighter firewall rule has made a cycle, and this time both edges are needed. Open the loop without
  loosening a rule or cutting off a live database.
language: en
minutes: 16
topic: graph
prerequisites: [cycle-error]
next: [unknown-for-each]
errors:
  - 'Error: Cycle: aws_security_group.database, aws_security_group.worker'
views_from: { graph: fix, comparison: audit }
story: |
  The billing workers talk to one thing: their database. Its security group has always admitted the
  workers and nobody else. But the workers' own group lets them connect to any address in the world, and
  an audit has noticed.

  A pull request narrowed that rule to the database's group, on port 5432. It is merged, and it has never
  been applied, because Terraform now refuses to plan. The auditor wants evidence today, and the workers
  are in the middle of a billing run.

setup: setup.sh
remember:
  worker:
    state: { address: aws_security_group.worker, attribute: id }
  database:
    state: { address: aws_security_group.database, attribute: id }

guards:
  - id: billing-runs
    goal: The same two groups stay, and the database admits the workers
    message: >-
      The database's group `{{fact.database}}` no longer admits `{{fact.worker}}` on port 5432. In
      production, the workers' new connections are timing out in the middle of the billing run. Rewind, and
      never take that rule away, even for a moment.
    all:
      - cloud:
          call: ec2 describe-security-groups
          query: SecurityGroups[].GroupId
          includes: ['{{fact.worker}}', '{{fact.database}}']
      - cloud:
          call: ec2 describe-security-groups
          query: >-
            SecurityGroups[?GroupId=='{{fact.database}}'].IpPermissions[] |
            [?FromPort==`5432`].UserIdGroupPairs[].GroupId
          includes: { fact: worker }

steps:
  - id: catch
    title: Look for the spare edge
    body: |
      The project is initialised, and both groups are live with their old rules. See what stops it:

      ```bash run
      terraform validate
      ```

      The error names two nodes and no line. List each resource with its rules and its references:

      ```bash run
      grep -nE '^resource|gress|aws_security_group\.' main.tf
      ```

      Many cycles have an edge that nobody needs, and deleting it is the whole repair. Read both rules in
      `main.tf`, and work out what each one does for a worker that opens a connection.
    hints:
      - id: two-gates
        text: >-
          A new connection passes two gates: the outbound rules of the sender's group, then the inbound
          rules of the receiver's. What happens if either has no rule for it?
    checks:
      - id: seen
        goal: You ran `validate` or a plan
        message: Run `terraform validate`, and read which resources it names.
        any:
          - command: { program: terraform, args: [validate] }
          - command: { program: terraform, args: [plan] }
      - id: spare-edge
        goal: You weighed both edges
        message: Follow one connection from a worker to the database. Which rules does it need?
        question:
          prompt: Once the workers' open rule is gone, which of the two rules could billing do without?
          choices:
            - id: egress
              text: The workers' `egress`, because security groups are stateful
              feedback: >-
                Stateful means that *replies* need no rule. The workers open the connection, so they need
                an outbound one.
            - id: ingress
              text: The database's `ingress`, because the workers' rule already names the database
              feedback: A rule opens only its own group. With no inbound rule, the database admits nobody.
            - { id: neither, text: Neither of them }
          correct: [neither]
    passes_with: fix
    success: Both rules must stay, and each needs the other group's id. So there is no reference to delete.
    solution: answers/read-the-loop.sh
    rejects:
      - { answer: answers/blame-egress.sh, by: spare-edge }

  - id: fix
    title: Open the loop, and keep both rules
    body: |
      AWS has no objection to groups that name each other. The loop exists only in Terraform's graph,
      which you can see under **Graph**. A resource is one node there, with the edges of every block
      inside it.

      Ask what really needs the other group's id. Is it the group, or only a part of it? Then change the
      code, and **apply** it:

      - The workers may reach the database's *group* on TCP 5432, and the database admits the workers'
        *group* on that port.
      - The code describes those two rules and no others, and could build them in a new account.
      - Both groups keep their ids, and the database never stops admitting the workers.

      ```bash run
      terraform plan
      ```

      Give your rules no `description` here. The emulator does not always keep one, and the plan would never
      settle.
    hints:
      - id: order
        text: >-
          In the API, `CreateSecurityGroup` makes a group with no rule of yours, and other calls add them. By
          hand you would create both groups, and only then the rules. Can the code have a node that comes
          after both groups?
      - id: own-resource
        text: >-
          A rule can be a resource of its own. Moving one of the two is enough. The workers' rule is the
          easier, because it does not exist in AWS yet.
      - id: which-resource
        text: >-
          Replace the `egress` block with an `aws_vpc_security_group_egress_rule`. Besides `ip_protocol`
          and the ports, it takes `security_group_id` for the group that owns it and
          `referenced_security_group_id` for the far end.
      - id: already-live
        when: InvalidPermission.Duplicate
        text: >-
          That rule is already in AWS: taking its block out of the group did not revoke it. Do not revoke it
          yourself, since the workers are using it. Import it into your new resource, or put the block back
          and move the other rule.
      - id: emulator-gap
        when: ModifySecurityGroupRules
        text: >-
          This is a gap in the emulator, which cannot edit such a rule in place. Remove any `description` from
          it. For another change, apply with `-replace` and the rule's address.
    checks:
      - id: rule-applied
        goal: The workers' rule for the database's group is applied
        message: >-
          In AWS, the workers have no outbound rule for the group `{{fact.database}}` on port 5432. Apply
          your change. An address range will not do: it lets them reach whatever else is in that range.
        cloud:
          call: ec2 describe-security-groups
          query: >-
            SecurityGroups[?GroupId=='{{fact.worker}}'].IpPermissionsEgress[] |
            [?FromPort==`5432`].UserIdGroupPairs[].GroupId
          includes: { fact: database }
      - &settled
        id: settled
        goal: The plan is empty
        message: >-
          The plan is not empty. If it never settles, one group has an inline list and a separate rule for
          the same direction. The inline list claims to be complete, so each keeps undoing the other.
        plan: { empty: true }
      - &nothing-hidden
        id: nothing-hidden
        goal: No changes to the rules are ignored
        message: >-
          `ignore_changes` settles the plan by making Terraform blind. A later edit to the ignored rules would
          never be applied. Take it out, and give each direction of each group one owner.
        not:
          any:
            - config: { address: '*aws_security_group.*', ignore_changes: ingress }
            - config: { address: '*aws_security_group.*', ignore_changes: egress }
            - config: { address: '*aws_*security_group*_rule.*', ignore_changes: '*' }
      - id: builds-anew
        goal: The code builds both rules in an empty account
        message: >-
          We applied your code to an empty cloud, and it did not build the two rules. A pasted id, or a
          lookup of a group by its name, hides the edge and works only where that group already exists.
          So does an `import` block: remove it once it is applied.
        trial:
          cloud: empty
          script: checks/build.sh
          remember:
            new_worker:
              cloud:
                call: ec2 describe-security-groups
                query: SecurityGroups[?GroupName=='billing-worker'].GroupId | [0]
            new_database:
              cloud:
                call: ec2 describe-security-groups
                query: SecurityGroups[?GroupName=='billing-database'].GroupId | [0]
          checks:
            - id: both-rules
              goal: Each group gets its one rule
              message: >-
                In an empty account, your code does not give each group exactly its one rule: TCP 5432, for
                the other group. A rule that you take out of the code can stay live here, but the next
                environment would be built without it.
              all:
                - cloud:
                    call: ec2 describe-security-groups
                    query: >-
                      SecurityGroups[?GroupName=='billing-worker'].IpPermissionsEgress[].[IpProtocol,
                      FromPort, ToPort, UserIdGroupPairs[].GroupId, IpRanges[].CidrIp]
                    equals: [[tcp, 5432, 5432, ['{{fact.new_database}}'], []]]
                - cloud:
                    call: ec2 describe-security-groups
                    query: >-
                      SecurityGroups[?GroupName=='billing-database'].IpPermissions[].[IpProtocol, FromPort,
                      ToPort, UserIdGroupPairs[].GroupId, IpRanges[].CidrIp]
                    equals: [[tcp, 5432, 5432, ['{{fact.new_worker}}'], []]]
    success: A rule now waits for both groups, and the groups no longer wait for each other.
    solution: answers/separate-egress.sh
    accepts: [answers/import-ingress.sh]
    rejects:
      - { answer: answers/use-a-range.sh, by: rule-applied }
      - { answer: answers/paste-the-id.sh, by: builds-anew }
      - { answer: answers/drop-ingress.sh, by: both-rules }
      - { answer: answers/empty-ingress.sh, by: billing-runs }
      - { answer: answers/inline-and-separate.sh, by: settled }
      - { answer: answers/ignore-egress.sh, by: nothing-hidden }
      - { answer: answers/open-the-database.sh, by: nothing-else-changes }

  - id: audit
    title: Give the auditor evidence
    body: |
      The plan is empty, but the auditor asked what the workers can reach. Only AWS can say. This lists
      each rule of their group, with its id, protocol, port, address range and group:

      ```bash run
      aws ec2 describe-security-group-rules --filters Name=group-id,Values={{fact.worker}} --query 'SecurityGroupRules[].[SecurityGroupRuleId,IpProtocol,FromPort,CidrIpv4,ReferencedGroupInfo.GroupId]' --output text
      ```

      The auditor expects one line. If you see more, remove what the audit objected to, and nothing else.
      Then make sure that Terraform agrees:

      ```bash run
      terraform plan
      ```
    hints:
      - id: no-opinion
        text: >-
          A group with `egress` blocks owns its whole list of outbound rules. A group with none has no
          opinion about that list. That is what lets separate rules exist. What does it mean for old ones?
      - id: revoke
        text: >-
          Protocol `-1` to `0.0.0.0/0` is the old open rule, and nothing manages it now. Remove it with
          `aws ec2 revoke-security-group-egress`, giving `--group-id` and `--security-group-rule-ids`.
    checks:
      - id: only-the-database
        goal: The workers can reach the database and nothing else
        message: >-
          The workers' group must have exactly one outbound rule, to `{{fact.database}}` on TCP 5432. An
          empty plan says nothing about a rule that no code manages.
        cloud:
          call: ec2 describe-security-groups
          query: >-
            SecurityGroups[?GroupId=='{{fact.worker}}'].IpPermissionsEgress[].[IpProtocol, FromPort, ToPort,
            UserIdGroupPairs[].GroupId, IpRanges[].CidrIp]
          equals: [[tcp, 5432, 5432, ['{{fact.database}}'], []]]
      - *settled
      - *nothing-hidden
      - id: last-block
        goal: You know what becomes of old inline rules
        message: Think of the rule whose block you took out. Did any plan offer to remove a rule for it?
        question:
          prompt: You delete the last `egress` block of a live group, and apply. What becomes of its outbound rules?
          choices:
            - id: revoked
              text: Terraform revokes them
              feedback: Only `egress = []` asks for no rules. Saying nothing leaves the list as it is.
            - { id: stay, text: 'They stay in AWS, and no plan mentions them' }
            - id: reset
              text: AWS puts its default rule in their place
              feedback: AWS adds that rule only when a group is created.
          correct: [stay]
    success: One rule out, one rule in, and the billing run never noticed. That listing is your evidence.
    solution: answers/revoke-open-rule.sh
    rejects:
      - { answer: answers/trust-the-plan.sh, by: last-block }
      - { answer: answers/empty-egress.sh, by: settled }
      - { answer: answers/ignore-the-open-rule.sh, by: nothing-hidden }

recap:
  text: |
    When every edge in a cycle is a real need, split a node. An inline rule makes its whole group wait for
    whatever the rule names. A separate rule waits for both groups, and neither group waits for it.

    To prevent the fault, write groups with no inline rules from the start, and give each rule its own
    resource. The provider's documentation advises against mixing the two styles on one group. When you
    convert a live group, deleting its last inline block revokes nothing: import the rules that you want
    to keep, and revoke the rest.
  commands:
    - { command: terraform validate, purpose: Find a cycle without touching the cloud }
    - command: aws ec2 describe-security-group-rules --filters Name=group-id,Values=GROUP
      purpose: List the rules that a group really has, managed or not
    - command: aws ec2 revoke-security-group-egress --group-id GROUP --security-group-rule-ids RULE
      purpose: Remove an outbound rule that no code manages
  concepts:
    - name: Inline rule
      text: An `ingress` or `egress` block in a group. Its references are edges of the group itself.
    - name: Separate rule
      text: A resource for one rule. It is a node of its own, so it can come after both groups.

reading:
  - title: The aws_security_group resource
    url: https://registry.terraform.io/providers/hashicorp/aws/latest/docs/resources/security_group
  - title: The aws_vpc_security_group_egress_rule resource
    url: https://registry.terraform.io/providers/hashicorp/aws/latest/docs/resources/vpc_security_group_egress_rule
  - title: Security group rules in AWS
    url: https://docs.aws.amazon.com/vpc/latest/userguide/security-group-rules.html
