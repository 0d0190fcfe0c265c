# yaml-language-server: $schema=../../docs/lesson.schema.json
format: 1
title: Read the error
summary: >-
  A small project fails in four ways, one after another. Learn what each part of an error tells you,
  which command finds which fault, and where to look when the message is not enough.
language: en
minutes: 30
topic: basics
next: [read-the-error-libvirt, for-each-list, cycle-error]
errors:
  - 'Error: Unsupported argument'
  - An argument named "availability_zone" is not expected here.
  - 'Error: Reference to undeclared resource'
  - 'Error: Invalid value for input variable'
  - 'ResourceAlreadyExistsException: The specified log group already exists'
  - 'Invalid value for "path" parameter: no file exists at "./thumbnails.md.tftpl"'
story: |
  Your team's photo shop makes its thumbnails on a machine that someone set up by hand. A colleague
  wrote the Terraform to replace it, and went on holiday before running it once. "It should be nearly
  there", says the note.

  It is nearly there. It also has one of each of the errors that you will meet most often, and each
  says what is wrong, if you know where to look. The cloud here is emulated, so nothing that you do
  costs money, and you can rewind any step.

setup: setup.sh

guards:
  - id: logs-survive
    goal: The old logs are kept
    message: >-
      The events in `/garden/thumbnails` are gone. In production, that was the only record of which orders
      were billed. A new log group with the same name starts empty.
    cloud:
      call: logs filter-log-events
      input: { logGroupName: /garden/thumbnails }
      query: events[].message
      includes: ['order 1041: 12 photos resized and billed', 'order 1042: 3 photos resized and billed']
  - id: other-page-survives
    goal: The other runbook page is kept
    message: >-
      `runbook/site/uploads.md` is gone or overwritten. It was written by hand, so no apply brings it
      back, and whoever is on call tonight would look for it in vain.
    file: { path: runbook/site/uploads.md, includes: call the storage team }

steps:
  - id: parts
    title: The parts of an error
    body: |
      You are in `~/tf-garden`, where `terraform init` has already installed the provider. Ask Terraform
      whether the code makes sense:

      ```bash run
      terraform validate
      ```

      Most errors have these four parts:

      ![An error in four parts: the summary, the location, the source line, and last the detail](pictures/parts-of-an-error.svg)

      **Read the last line first.** The summary is only a heading, which thousands of different mistakes
      share. The detail at the bottom is about yours: it names the thing, and often the fix. Then go up
      to the location, to see where to edit.

      Three commands find errors, and each sees more than the one before. Run them in this order, so that
      the quickest and safest gets the first try:

      | Command    | Looks at                                    | Changes anything? |
      | ---------- | ------------------------------------------- | ----------------- |
      | `validate` | The code alone: syntax, names and types     | No                |
      | `plan`     | Also your variables, the state and the cloud | No               |
      | `apply`    | Also whether the cloud accepts each request | **Yes**           |
    hints:
      - id: quoted
        text: The last line inside the red frame has the argument's name in quotes.
      - id: table
        text: For the second question, see what the table says that `validate` looks at.
    checks:
      - id: validated
        goal: You ran `terraform validate`
        message: Run `terraform validate`, and read the error from the bottom up.
        command: { program: terraform, args: [validate] }
      - id: culprit
        goal: You answered the question about the last line
        message: The error's last line names it, in quotes.
        question:
          prompt: Which argument does Terraform not expect?
          correct: [availability_zone]
      - id: what-validate-proves
        goal: You know what `validate` can see
        message: Look at the first row of the table again.
        question:
          prompt: Suppose that `validate` succeeds. What do you know then?
          choices:
            - id: will-apply
              text: An apply will succeed
              feedback: It never asks the cloud, which can still refuse.
            - { id: fits-together, text: 'The code fits together, and no more' }
            - id: values-right
              text: The values in `terraform.tfvars` are right
              feedback: It does not use the values of variables. Those are first checked by a plan.
          correct: [fits-together]
    passes_with: unknown-argument
    success: You know what is wrong and where, before opening a single file.
    solution: answers/read-it.sh
    rejects:
      - { answer: answers/trust-validate.sh, by: what-validate-proves }

  - id: unknown-argument
    title: An argument in the wrong place
    body: |
      `Unsupported argument` has three usual causes: a typo, an argument from another version of the
      provider, or a real argument in the wrong place. The detail says "not expected **here**", so find
      out whether it is expected somewhere else.

      The provider can tell you. Its **schema** lists every argument and nested block, for exactly the
      version that you have installed. It is megabytes of JSON, so let `jq` search it:

      ```bash run
      terraform providers schema -json | jq -r '.provider_schemas[].resource_schemas.aws_launch_template | paths | select(last == "availability_zone") | join(".")'
      ```

      In that path, the name after `block_types` is a nested block, and the name after `attributes` is an
      argument inside it.

      Move the argument to where it belongs. It must still take `var.zone`: deleting the line would
      silence the error, and let the workers start in any zone.

      Click `main.tf line 4` in the error to open **Editor** at that line, and save with Ctrl+S. Or use nano,
      where Ctrl+S saves and Ctrl+X leaves:

      ```bash run
      nano main.tf
      ```

      ```bash run
      terraform validate
      ```

      If you then get a *different* error, about another resource, you have made progress.

      :::aside[How did it get there?]
      `aws_instance` does take `availability_zone` at its top level, and your colleague started from one.
      Resources that look alike often differ in such details.
      :::
    hints:
      - id: read-the-path
        text: The path has `block_types.placement`, so the template can hold a nested block named `placement`.
      - id: the-block
        text: |
          Inside `aws_launch_template.worker`, replace the line with this:

          ```hcl
          placement {
            availability_zone = var.zone
          }
          ```
      - id: no-equals
        when: Did you mean to define a block of type
        text: Read the last line again. A block has no `=` between its name and its `{`.
      - id: braces
        when: Unclosed configuration block
        text: >-
          A `}` is missing. Terraform points at the block that never ends, but the slip is usually in the
          lines that you have just typed.
    checks:
      - id: zone-kept
        goal: The template still takes its zone from `var.zone`
        message: >-
          The launch template must stay, and pass `var.zone` to `availability_zone` in the nested block that
          the schema names. Without it, workers could start in any zone.
        all:
          - config:
              {
                address: '*aws_launch_template.*',
                attribute: placement.availability_zone,
                refers_to: var.zone,
              }
          - not: { config: { address: '*aws_launch_template.*', attribute: count } }
          - not: { config: { address: '*aws_launch_template.*', attribute: for_each } }
      - id: template-accepted
        goal: Terraform has no more to say about the template
        message: '`terraform validate` does not get past the launch template yet. Read its last line.'
        # The next error shows only once the template is sound, since its resource waits for the template.
        any:
          - diagnostics: { command: validate }
          - diagnostics: { command: validate, error: in resource "aws_ssm_parameter" }
    success: >-
      The template is sound. Terraform skips whatever depends on a broken resource, so one error can hide
      another: after every fix, run the command again.
    solution: answers/placement-block.sh
    accepts: [answers/mend-all-three.sh]
    rejects:
      - { answer: answers/drop-zone.sh, by: zone-kept }
      - { answer: answers/placement-as-argument.sh, by: template-accepted }

  - id: undeclared-reference
    title: A name that points at nothing
    body: |
      Here is the error that was hiding. Last line first:

      ```bash run
      terraform validate
      ```

      A reference reads `TYPE.NAME.ATTRIBUTE`. `TYPE` and `NAME` must be the two labels of a `resource`
      block in the same folder. That name is Terraform's own, and has nothing to do with what the object
      is called in AWS. See which ones are declared:

      ```bash run
      grep -n '^resource' *.tf
      ```

      Make the settings refer to the log group that the project already has. Keep it a reference: that is
      how Terraform knows to make the log group first, and how the settings follow if its name changes.
    hints:
      - id: compare
        text: Compare the two quoted words in the error's last line with the log group's labels.
      - id: the-name
        text: >-
          The block is named `worker`, and the reference says `logs`. Write
          `aws_cloudwatch_log_group.worker.name`.
      - id: attribute
        when: Unsupported attribute
        text: Terraform has found the resource now, but not the last part of the reference. That is `.name`.
    checks:
      - id: valid
        goal: The code is valid
        message: '`terraform validate` still fails. Read its last line.'
        diagnostics: { command: validate }
      - id: still-a-reference
        goal: The settings refer to the log group
        message: >-
          The settings must get the log group's name from its resource. Pasted text is right only until
          someone renames the group, and with no name at all the workers have nowhere to log.
        config:
          address: '*aws_ssm_parameter.*'
          attribute: insecure_value
          refers_to: '*aws_cloudwatch_log_group.*'
      - id: one-log-group
        goal: They name the one log group that was there
        message: >-
          The project should have one log group, and the settings should still give its name and the
          template's. Declaring a second group satisfies Terraform, but sends the logs where nobody looks.
        all:
          - not:
              all:
                - config: { address: '*aws_cloudwatch_log_group.worker' }
                - config: { address: '*aws_cloudwatch_log_group.logs' }
          # Planned with a sound value first, since the one in terraform.tfvars is the next step's fault.
          - any:
              - plan:
                  <<: &settings
                    address: '*aws_ssm_parameter.*'
                    attribute: insecure_value
                    equals: '{"launch_template":"thumbnails-worker","log_group":"/garden/thumbnails"}'
                  vars: { memory_mib: 512 }
              - plan: *settings
    success: The configuration is valid. That is as far as `validate` can see.
    solution: answers/correct-reference.sh
    accepts: [answers/rename-block.sh]
    rejects:
      - { answer: answers/paste-name.sh, by: still-a-reference }
      - { answer: answers/second-log-group.sh, by: one-log-group }

  - id: wrong-type
    title: A value of the wrong type
    body: |
      `validate` is content, so move on to the second command. A plan also reads the values of the
      variables, from `terraform.tfvars`:

      ```bash run
      terraform plan
      ```

      It plans what it can, and the error comes at the very end. This one names two places: where the value
      is given, and where its type is declared.

      The quotes are not the fault. Terraform converts between simple types when it safely can, and says
      nothing: `vcpus = "2"`, one line up, has become the number 2. In the same way `"512"` converts
      silently, and `"512MB"` does not. Try both. The `-var` stands in for the bad value meanwhile:

      ```bash run
      echo 'tonumber("512")' | terraform console -var memory_mib=1
      ```

      ```bash run
      echo 'tonumber("512MB")' | terraform console -var memory_mib=1
      ```

      Get a plan with no error, in which a worker's minimum memory is still 512 MiB and the amount still comes from
      the variable. Do not apply yet.
    hints:
      - id: unit
        text: Read the variable's description in `variables.tf`. The unit is already settled there.
      - id: the-value
        text: In `terraform.tfvars`, write `memory_mib = 512`.
      - id: moved-the-error
        when: Incorrect attribute value type
        text: >-
          Loosening the variable's type has only moved the error, since the provider wants a number too. Put
          `type = number` back, and mend the value.
      - id: prompted
        when: var.memory_mib The least memory
        text: >-
          Terraform is asking because the variable now has no value. Press Ctrl+C and put one in
          `terraform.tfvars`: a pipeline has nobody to ask.
    checks:
      - id: plans
        goal: Terraform can plan
        message: >-
          `terraform plan` still fails. Mend the value in the file, since a `-var` lasts for only one
          command.
        diagnostics: { command: plan }
      - id: variable-used
        goal: The memory still comes from the variable
        message: >-
          The template must take its memory from `var.memory_mib`. Otherwise the next person changes the
          variable, and nothing happens.
        config:
          address: '*aws_launch_template.*'
          attribute: instance_requirements.memory_mib.min
          refers_to: var.memory_mib
      - &as-designed
        id: as-designed
        goal: The project still describes the same things
        message: >-
          Keep what your colleague meant: a minimum of exactly 512 MiB, workers in `us-east-1a`, the log group
          `/garden/thumbnails` with 90 days of logs, settings that name the template and the log group,
          and no `ignore_changes`.
        all:
          - plan:
              address: '*aws_launch_template.*'
              attribute: instance_requirements[0].memory_mib[0].min
              equals: 512
          - plan:
              {
                address: '*aws_launch_template.*',
                attribute: 'placement[0].availability_zone',
                equals: us-east-1a,
              }
          - plan: { address: '*aws_cloudwatch_log_group.*', attribute: name, equals: /garden/thumbnails }
          - plan: { address: '*aws_cloudwatch_log_group.*', attribute: retention_in_days, equals: 90 }
          - plan: *settings
          - not: { config: { address: '*aws_launch_template.*', ignore_changes: '*' } }
          - not: { config: { address: '*aws_cloudwatch_log_group.*', ignore_changes: '*' } }
    success: A clean plan. Terraform has now found all that it can without trying.
    solution: answers/bare-number.sh
    accepts: [answers/quoted-number.sh]
    rejects:
      - { answer: answers/loosen-type.sh, by: plans }
      - { answer: answers/ignore-variable.sh, by: variable-used }

  - id: already-exists
    title: It already exists
    body: |
      Now the third command. Read the plan, and type `yes`:

      ```bash run
      terraform apply
      ```

      This error comes from AWS, and looks different. It has no detail at the bottom: the first line is one
      long chain, with each layer's words put in front of the cause. So the same habit holds: read **the end
      of the chain** first. Below it, `with` names the resource.

      Only an apply could show this. Terraform knows what exists from its **state**, the record of the
      objects that it manages, and a plan asks the cloud about those alone. This log group was made by
      hand. See what is in it before you decide anything:

      ```bash run
      aws logs filter-log-events --log-group-name /garden/thumbnails --query 'events[].message'
      ```

      | The existing object                                | What to do                                  |
      | -------------------------------------------------- | ------------------------------------------- |
      | Holds data, or something depends on it             | **Import** it                               |
      | Is a leftover that you know to be empty and unused | **Delete** it, and apply again              |
      | Is managed by another project's state              | Neither: read it with a `data` block, or choose another name |
      | Is a mystery                                       | Ask. An import can be undone, a deletion cannot |

      To import is to write an existing object into the state, under an address in your code. It changes
      nothing in the cloud. The command is `terraform import ADDRESS ID`, and a log group's id is its name.

      Bring this log group under Terraform with its events intact, then apply until nothing is left to do.

      :::aside[Was the failed apply undone?]
      No. Terraform never rolls back. It made the launch template and recorded it, and did not try the
      settings, which wait for the log group. The next apply carries on from there.

      ```bash run
      terraform state list
      ```
      :::

      :::aside[An import that can be reviewed]
      The command changes the state at once. An `import` block shows in the plan first, and takes effect
      with the next apply, which suits a team that reviews its changes. Either will do here.

      ```hcl
      import {
        to = TYPE.NAME
        id = "the id"
      }
      ```
      :::
    hints:
      - id: which-row
        text: Those events are billing records, so this is the table's first row.
      - id: the-command
        text: >-
          Run `terraform import aws_cloudwatch_log_group.worker /garden/thumbnails`, then `terraform apply`.
          If you renamed the block, use its new name.
      - id: finish
        when: Import successful
        text: The log group is in the state. The settings have not been made yet, so apply once more.
      - id: wrong-address
        when: does not exist in the configuration
        text: The address is the block's two labels, joined by a dot. `grep '^resource' main.tf` shows them.
      - id: wrong-id
        when: Cannot import non-existent remote object
        text: The id is the log group's name in AWS, with its first slash, and not its ARN.
    checks:
      - id: adopted
        goal: Terraform manages the existing log group
        message: >-
          `/garden/thumbnails` is not in the state as a resource. Import it; an `import` block counts once
          it is applied. Another name would avoid the error, and leave the old logs with nobody to look after
          them.
        state: { address: '*aws_cloudwatch_log_group.*', id: /garden/thumbnails, is: untainted }
      - *as-designed
      - id: quiet-plan
        goal: Everything is applied
        message: The plan still has something to do. Read it, and apply.
        plan: { empty: true }
    success: The project is applied, and the billing records never moved.
    solution: answers/import-command.sh
    accepts: [answers/import-block.sh]
    rejects:
      - { answer: answers/delete-log-group.sh, by: logs-survive }
      - { answer: answers/another-name.sh, by: adopted }

  - id: look-inside
    title: When the message is not enough
    body: |
      Two more questions settle most puzzles. The first is *what does Terraform believe?* `state list`
      prints the address of everything that it manages, and `show` prints all that it has recorded about
      them. Neither asks the cloud.

      ```bash run
      terraform state list
      ```

      ```bash run
      terraform show
      ```

      The second is *what did it really do?* `TF_LOG` turns on the log, and `TF_LOG_PATH` adds it to a file
      instead of your screen. Put in front of a command, they last for that command only.

      ```bash run
      TF_LOG=DEBUG TF_LOG_PATH=/tmp/debug.log terraform plan
      ```

      | `TF_LOG` | Adds to the level above                                      |
      | -------- | ------------------------------------------------------------ |
      | `ERROR`  | Failures                                                     |
      | `WARN`   | Oddities, most of them harmless                              |
      | `INFO`   | Versions, and the stages of the run                          |
      | `DEBUG`  | The provider's requests to AWS, and the replies. Start here  |
      | `TRACE`  | Every move of Terraform's own. Mostly for a bug report       |

      Nobody reads such a log from the top. Search it, here for the calls that this plan made, and then for
      the value of your settings:

      ```bash run
      grep -o 'rpc.method=[A-Za-z]*' /tmp/debug.log | sort -u
      ```

      ```bash run
      grep '"Value"' /tmp/debug.log
      ```

      :::aside[Too much log?]
      `TF_LOG_CORE` and `TF_LOG_PROVIDER` take the same levels, for Terraform alone or the providers alone.
      If you have exported `TF_LOG`, turn it off with `unset TF_LOG`.
      :::
    hints:
      - id: one-line
        text: The two variables and `terraform plan` go on one line, with no `;` between them.
      - id: bodies
        text: The last `grep` found a value that AWS sent back. What else might a request or a reply hold?
    checks:
      - id: listed
        goal: You listed the state
        message: Run `terraform state list`.
        command: { program: terraform, args: [state, list] }
      - id: shown
        goal: You looked at it with `show`
        message: Run `terraform show`.
        command: { program: terraform, args: [show] }
      - id: logged
        goal: '`/tmp/debug.log` holds a debug log'
        message: Run a plan with `TF_LOG=DEBUG` and `TF_LOG_PATH=/tmp/debug.log` in front of it.
        file: { path: /tmp/debug.log, includes: '[DEBUG]' }
      - id: before-sharing
        goal: You know what a log can hold
        message: Look at what the last `grep` found in the log.
        question:
          prompt: A stranger on a forum asks for your debug log. What do you do?
          choices:
            - id: post-it
              text: Post it, since Terraform hides sensitive values
              feedback: It hides them in a plan. A log holds requests and replies, and only some values are masked.
            - { id: read-it, text: 'Cut out the part that matters, and check it for secrets first' }
          correct: [read-it]
    success: The state tells you what Terraform believes, and the log what it did. Both can hold secrets.
    solution: answers/look-inside.sh
    rejects:
      - { answer: answers/post-the-log.sh, by: before-sharing }

  - id: runtime-errors
    title: Missing files and permissions
    body: |
      Some errors are about the machine that Terraform runs on. Code that worked on a colleague's laptop
      fails on yours, because a file is not there or you may not write somewhere.

      `runbook/` is a second, tiny project. It fills in a template, and writes the page for whoever is on
      call to `runbook/site/thumbnails.md`. It has one fault of each kind. `-chdir` runs Terraform in that
      folder while your shell stays here, so paths in the errors start from `runbook/`.

      ```bash run
      terraform -chdir=runbook apply
      ```

      This detail is long, and ends in general advice, so read upwards until you reach a path. Compare that
      with what is really there:

      ```bash run
      ls -lR runbook
      ```

      Mend that, and apply again to meet the second. Get Terraform to write the page from your colleague's
      template. Keep the other page in `site/`, and grant no more access than you need.

      :::aside[Reading a mode]
      `ls -l` starts each line with something like `drwxr-xr--`. The `d` means a folder. Then come three
      letters each for the owner, the group and everyone else: `r` to read, `w` to write, and `x` to run a
      file or enter a folder. To create a file, you need `w` on its **folder**.
      :::

      :::aside[When it is the cloud that refuses]
      From AWS, the same kind of error says `AccessDenied` or `UnauthorizedOperation`, and usually names the
      action that you may not take. First see who you are, since it is often not who you thought. The
      emulator enforces no permissions, so you will not meet that error here.

      ```bash run
      aws sts get-caller-identity
      ```
      :::
    hints:
      - id: where-is-it
        text: >-
          The template exists, but not where `runbook/main.tf` looks for it. `path.module` is the folder that
          holds that `main.tf`.
      - id: the-path
        text: Give `templatefile` the path `"${path.module}/templates/thumbnails.md.tftpl"`.
      - id: whose-folder
        when: permission denied
        text: >-
          This time the code is right. Run `ls -ld runbook/site`: you own the folder, but is there a `w`?
      - id: the-mode
        text: '`chmod u+w runbook/site` lets the owner, and nobody else, write there. Then apply again.'
    checks:
      - id: page-written
        goal: The page is written, from the template
        message: >-
          `runbook/site/thumbnails.md` should hold your colleague's template, filled in. An empty file in the
          template's place would stop the error, and publish an empty page.
        file:
          path: runbook/site/thumbnails.md
          includes: [Thumbnails are not appearing, aws logs tail /garden/thumbnails --since]
      - id: page-managed
        goal: Terraform manages it, with nothing left to do
        message: Terraform itself must write the page. Apply in `runbook` until its plan is empty.
        all:
          - state:
              { dir: runbook, address: '*local_file.*', attribute: filename, matches: 'site/thumbnails\.md$' }
          - plan: { dir: runbook, empty: true }
      - id: least-access
        goal: '`site/` is not open to everyone'
        message: >-
          Every user of this machine can now change the runbook. Only the owner needs to write there: run
          `chmod -R go-w runbook/site`.
        script: { run: checks/not-open-to-all.sh }
    success: >-
      The page is out. The missing file stopped Terraform before it had a plan, since a function reads its
      file at once. The permission showed only when the apply tried to write.
    solution: answers/path-and-mode.sh
    accepts: [answers/move-template.sh]
    rejects:
      - { answer: answers/empty-template.sh, by: page-written }
      - { answer: answers/page-by-hand.sh, by: page-managed }
      - { answer: answers/wipe-site.sh, by: other-page-survives }

  - id: your-turn
    title: Break something yourself
    body: |
      An error that you have caused on purpose is one that you will know on sight. Start a project in a new
      folder:

      ```bash run
      mkdir -p practice
      ```

      Write your own, or take this one, which needs no provider and no cloud:

      ```hcl file=practice/main.tf
      variable "pots" {
        type    = number
        default = 3
      }

      resource "terraform_data" "shelf" {
        input = "${var.pots} pots of basil"
      }
      ```

      ```bash run
      terraform -chdir=practice init
      ```

      **Break it**, in any way that you like, with `nano practice/main.tf`. Guess what the last line of the
      error will say. Then see, and keep the evidence; `2>&1` sends errors down the pipe too:

      ```bash run
      terraform -chdir=practice plan 2>&1 | tee -a practice/error.log
      ```

      **Mend it**, going by the message alone, and apply:

      ```bash run
      terraform -chdir=practice apply
      ```
    hints:
      - id: ideas
        text: >-
          Misspell `input`, refer to `var.pot`, make the default `"three"`, or drop a `}`. Each gives a
          different error, and you may try them all.
      - id: empty-folder
        when: No configuration files
        text: The folder has no `.tf` file yet. Save the code above as `practice/main.tf`.
      - id: no-folder
        when: Error handling -chdir option
        text: >-
          Terraform cannot find `practice`. Go back with `cd ~/tf-garden`, and if the folder is not there,
          make it with `mkdir practice`.
    checks:
      - id: provoked
        goal: '`practice/error.log` holds an error in your code'
        message: >-
          Break the code in `practice`, and keep the plan's output in `practice/error.log`, with `2>&1`. It
          should be an error that names a file and a line.
        file: { path: practice/error.log, matches: 'Error: [\s\S]* on \S+ line \d+' }
      - id: mended
        goal: The project is mended and applied
        message: Mend the code in `practice`, keeping at least one resource, and apply it.
        all:
          - state: { dir: practice, address: '*', is: present }
          - plan: { dir: practice, empty: true }
    success: You caused an error, read it and mended it. Larger faults are found in just the same way.
    solution: answers/break-and-mend.sh
    accepts: [answers/break-a-variable.sh]
    rejects:
      - { answer: answers/break-and-delete.sh, by: mended }
      - { answer: answers/never-break.sh, by: provoked }

recap:
  text: |
    Read an error from its end: the detail says what is wrong, and the location where. Run `validate`, then
    `plan`, then `apply`, and after each fix run the command again, since one error can hide another. Mend
    the cause, and keep what the code meant: deleting a line silences an error too.

    For the next one that you meet, keep [the table of common errors](/articles/common-errors) at hand.
  commands:
    - { command: terraform validate, purpose: 'Check syntax, names and types, without the cloud' }
    - { command: terraform plan, purpose: 'Check the variables too, and see what would change' }
    - { command: terraform providers schema -json, purpose: Find where an argument belongs }
    - { command: terraform import ADDRESS ID, purpose: Bring an existing object into the state }
    - { command: terraform state list, purpose: List what Terraform manages }
    - { command: terraform show, purpose: See all that the state has recorded }
    - { command: TF_LOG=DEBUG TF_LOG_PATH=debug.log terraform plan, purpose: Log the requests and replies }
  concepts:
    - name: Schema
      text: A provider's own list of its resources, with their arguments, nested blocks and types.
    - name: Reference
      text: '`TYPE.NAME.ATTRIBUTE`. It passes a value along, and tells Terraform what to make first.'
    - name: Type conversion
      text: A string becomes a number by itself only if all of it is a number, with no unit.
    - name: State
      text: Terraform's record of the objects that it manages. A plan is blind to any other.

reading:
  - title: Troubleshoot Terraform
    url: https://developer.hashicorp.com/terraform/tutorials/configuration-language/troubleshooting-workflow
  - title: Types and values
    url: https://developer.hashicorp.com/terraform/language/expressions/types
  - title: Importing existing resources
    url: https://developer.hashicorp.com/terraform/language/import
  - title: Terraform's logs
    url: https://developer.hashicorp.com/terraform/internals/debugging
