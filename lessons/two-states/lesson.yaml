format: 1
title: End a tug of war between two projects
summary: >-
  A bucket's backup tag keeps vanishing, and every apply that touches it succeeds. Find who is undoing
  whom, and stop it without losing the bucket.
language: en
minutes: 15
topic: state
prerequisites: [renamed-resource, already-exists]
next: [whitespace-changes]
errors:
  - '# aws_s3_bucket.exports will be updated in-place'
  - '- "Backup" = "nightly" -> null'
views_from: { comparison: fix }
story: |
  Last month the analytics team took over the company's reports from the platform team. They gave the
  reports bucket a `Backup` tag, which is how the nightly backup job finds it.

  Since then the backup has skipped the bucket on five nights. Each time the tag had gone, and analytics
  put it back with an apply. Nobody has touched the console, and both teams' pipelines are green. You
  have their two projects in front of you.

setup: setup.sh

guards:
  - id: reports-survive
    goal: The bucket keeps its reports
    message: >-
      The bucket was emptied or destroyed. In production, analytics just lost its reports. A project destroys
      what its state has and its code lacks, and never asks whether another project uses it.
    cloud:
      call: s3api list-objects-v2
      input: { Bucket: garden-exports }
      query: Contents[].Key
      includes: revenue.csv

steps:
  - id: catch
    title: Plan both projects
    body: |
      `analytics/` and `platform/` are separate projects, each initialised and with its own state. `-chdir`
      runs Terraform in one of them. Analytics applied last, so start there:

      ```bash run
      terraform -chdir=analytics plan
      ```

      Now the other. Nobody has edited this code for months, though its pipeline applies it every few days.
      **Do not apply**:

      ```bash run
      terraform -chdir=platform plan
      ```
    hints:
      - id: tags
        text: Compare the tags that platform's plan would take away with those in `analytics/main.tf`.
    checks:
      - id: planned
        goal: You ran a plan
        message: Plan each project, and read what it wants to do.
        command: { program: terraform, args: [plan] }
      - id: next
        goal: You saw the pattern
        message: Read the tags in platform's plan, and think about what analytics would find next.
        question:
          prompt: Suppose that platform applies this plan. What does the next plan in analytics show?
          choices:
            - id: nothing
              text: No changes, since its own code and state have not changed
              feedback: A plan reads the real bucket first, and would find the tags different from the code.
            - id: conflict
              text: An error, since another project has changed the bucket
              feedback: Neither Terraform nor AWS knows which project an object belongs to.
            - { id: again, text: An update that puts its own tags back }
          correct: [again]
    passes_with: fix
    success: Each project takes the other's work for drift, and undoes it. Whoever applied last wins.
    solution: answers/plan-both.sh
    rejects:
      - { answer: answers/expect-peace.sh, by: next }

  - id: inspect
    title: Compare the two states
    body: |
      The two projects have no address in common. But an address is only a project's own word for an object.
      Print the real id beside each:

      ```bash run
      for project in platform analytics; do
        echo "$project:"
        terraform -chdir=$project state pull | jq -r '.resources[] | "  \(.type).\(.name) \(.instances[].attributes.id)"'
      done
      ```

      Analytics imported the bucket when it took over. The other half of the handover never happened. Before
      you finish it, read the bucket's block in `platform/main.tf`, and think the obvious fix through.
    hints:
      - id: orphan
        text: >-
          What does Terraform plan for an object that is in its state and no longer in its code? And
          `force_destroy` lets it empty a bucket first.
    checks:
      - id: looked
        goal: You looked in a state
        message: Print the addresses and ids with the loop above.
        any:
          - command: { program: terraform, args: [state], without: [rm, mv, push] }
          - command: { program: terraform, args: [show] }
      - id: deleting
        goal: You know the risk
        message: Think about what platform's state would still hold.
        question:
          prompt: Platform deletes the bucket's block, mends the reference to it, and applies. What happens to the bucket?
          choices:
            - id: released
              text: It stays, because analytics still has it in its state
              feedback: Platform's run reads only platform's state. It knows nothing of the other.
            - id: refused
              text: It stays, because it is not empty
              feedback: Platform's state records `force_destroy = true`, so the provider would delete the objects first.
            - { id: destroyed, text: 'It is destroyed, with the reports in it' }
          correct: [destroyed]
    passes_with: fix
    success: '`garden-exports` is in both states, and either project can destroy it.'
    solution: answers/compare-states.sh
    rejects:
      - { answer: answers/expect-release.sh, by: deleting }

  - id: fix
    title: Finish the handover
    body: |
      Leave the bucket with one owner, analytics. When you are done, and have **applied** what needs it:

      - platform no longer manages the bucket, in its code or in its state;
      - the bucket has its reports, and the tags that analytics gave it;
      - platform still manages the auditors' policy, which grants what it did;
      - both plans are empty.

      Never apply a plan that says the bucket `will be destroyed`.

      ```bash run
      terraform -chdir=platform plan
      ```

      :::aside[Is OpenTofu any different?]
      Only if you use a `removed` block. In OpenTofu 1.9, that block takes no `lifecycle` block, and always
      leaves the object alone. In Terraform, it destroys the object unless you say otherwise.
      :::
    hints:
      - id: forget
        text: >-
          Platform has to *forget* the bucket, which is not the same as destroying it. It also still needs the
          bucket's ARN, and can read that without owning it.
      - id: two-ways
        text: >-
          Put a `removed` block in place of the `resource` block, so that the handover shows in a plan. Or
          delete the block and run `terraform state rm`. A `data "aws_s3_bucket"` block can supply the ARN.
      - id: block
        text: >-
          The `removed` block takes `from = aws_s3_bucket.exports` and, in Terraform, a `lifecycle` block with
          `destroy = false`. Point the policy at `data.aws_s3_bucket.exports.arn`, read the plan, and apply.
      - id: would-destroy
        when: aws_s3_bucket.exports will be destroyed
        text: >-
          Do not apply this. Deleting the block is not enough, and Terraform's `removed` block destroys too
          unless its `lifecycle` says `destroy = false`.
      - id: would-create
        when: aws_s3_bucket.exports will be created
        text: >-
          The state has let go, but the code has not. Take the `resource` block out, or the next apply will try
          to make the bucket platform's again.
      - id: dangling
        when: Reference to undeclared resource
        text: >-
          The auditors' policy still refers to the block that you took out. Look the bucket up with a data
          source, and start the reference with `data.`.
    checks:
      - &one-owner
        id: one-owner
        goal: Platform has let go of the bucket
        message: >-
          The bucket must leave both platform's state and its code. Copying or ignoring the tags hides the
          quarrel, but platform could still destroy the bucket. A `removed` block counts once it is applied.
        all:
          - state: { dir: platform, id: garden-exports, is: absent }
          - not: { config: { dir: platform, address: '*aws_s3_bucket.*' } }
      - &analytics-owns
        id: analytics-owns
        goal: Analytics manages it
        message: The bucket belongs to analytics now, so it must stay in that project's code and state.
        state: { dir: analytics, address: '*aws_s3_bucket.*', id: garden-exports, is: present }
      - id: backed-up
        goal: It has the tags that analytics gave it
        message: >-
          The bucket needs `Team = "analytics"` and `Backup = "nightly"`, or tonight's backup skips it. If
          platform has taken them off, apply in `analytics/` again.
        cloud:
          call: s3api get-bucket-tagging
          input: { Bucket: garden-exports }
          query: TagSet
          includes: [{ Key: Team, Value: analytics }, { Key: Backup, Value: nightly }]
      - &policy-kept
        id: policy-kept
        goal: Platform still manages the auditors' policy
        message: >-
          Only the bucket changes hands. Platform must still manage the policy that lets the auditors read the
          objects in `garden-exports`.
        state:
          dir: platform
          address: '*aws_iam_policy.*'
          attribute: policy
          same_policy:
            Statement:
              - { Effect: Allow, Action: 's3:GetObject', Resource: 'arn:aws:s3:::garden-exports/*' }
      - &quiet-plans
        id: quiet-plans
        goal: Both plans are empty
        message: One of the two projects still has something to do. Plan each, and apply only what is safe.
        all:
          - plan: { dir: platform, empty: true }
          - plan: { dir: analytics, empty: true }
    success: One bucket, one owner, and not a report lost.
    solution: answers/removed-block.sh
    accepts: [answers/state-rm.sh]
    rejects:
      - { answer: answers/delete-block.sh, by: reports-survive }
      - { answer: answers/copy-tags.sh, by: one-owner }
      - { answer: answers/ignore-changes.sh, by: one-owner }
      - { answer: answers/destroy-and-rebuild.sh, by: reports-survive }
      - { answer: answers/wrong-side.sh, by: analytics-owns }
      - { answer: answers/forget-everything.sh, by: policy-kept }

  - id: prove
    title: Change it from one side
    body: |
      Two empty plans could also mean two owners who happen to agree. The real test is a change. Analytics
      wants more backups, so set `Backup` to `"hourly"` in `analytics/main.tf`, apply, and type `yes`:

      ```bash run
      terraform -chdir=analytics apply
      ```

      Platform should have nothing to say about it:

      ```bash run
      terraform -chdir=platform plan
      ```
    hints:
      - id: edit
        text: Edit the tag in `analytics/main.tf` and save the file. Nothing in `platform/` needs to change.
    checks:
      - id: hourly
        goal: The bucket's `Backup` tag is `hourly`
        message: Set `Backup = "hourly"` in `analytics/main.tf`, and apply there.
        cloud:
          call: s3api get-bucket-tagging
          input: { Bucket: garden-exports }
          query: TagSet[?Key=='Backup'].Value
          equals: [hourly]
      - *one-owner
      - *analytics-owns
      - *policy-kept
      - *quiet-plans
    success: Analytics changed its bucket, and platform had no opinion. The tag will be there tonight.
    solution: answers/change-tag.sh

recap:
  text: |
    When a change keeps coming back though nobody edits the code, look for a second owner. Terraform assumes
    that each object is at one address in one state, and nothing checks that across projects.

    A handover has two halves: the old project forgets the object, and the new one imports it. Prepare both
    together, as a `removed` block with `destroy = false` and an `import` block, and apply one straight after
    the other. Anyone else who needs the object reads it with a data source.
  commands:
    - { command: terraform -chdir=DIR plan, purpose: Plan another project without leaving your folder }
    - { command: terraform state pull, purpose: See the real id behind each address }
    - { command: terraform state rm ADDRESS, purpose: 'Forget an object at once, and leave it in the cloud' }
  concepts:
    - name: Forgetting
      text: Taking an object out of the state and leaving it in the cloud. Deleting its block destroys it instead.
    - name: Data source
      text: A block that reads an object. It never changes or destroys it, so any number of projects can have one.

reading:
  - title: Removing a resource from the state
    url: https://developer.hashicorp.com/terraform/language/state/remove
  - title: Moving resources between states
    url: https://developer.hashicorp.com/terraform/language/state/refactor
  - title: The terraform state rm command
    url: https://developer.hashicorp.com/terraform/cli/commands/state/rm
