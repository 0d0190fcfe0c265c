# yaml-language-server: $schema=../../docs/lesson.schema.json
format: 1
title: One script, two readers
summary: >-
  A template asks Terraform for a variable that the script plainly sets. Work out who reads what and when, and
  publish a script that does the right thing when it runs.
language: en
minutes: 12
topic: language
prerequisites: [read-the-error]
next: [sensitive-for-each]
errors:
  - 'Error: Invalid function argument'
  - >-
    Invalid value for "vars" parameter: vars map does not contain key "TILL", referenced at
    ./upload.sh.tftpl:9,47-51.
story: |
  At closing time, every till in your garden centres fetches a shell script from S3 and runs it. The script
  uploads the day's sales. Terraform makes it from a template, and publishes it.

  Each file is named after its till alone, so every evening's upload overwrites the last. The accounts team
  has lost figures that way. A colleague added the day to the file's name, and now the plan fails. The
  shops close in an hour.

setup: setup.sh

guards:
  - id: bucket-intact
    goal: The script and the last sales file stay in the bucket
    message: >-
      `scripts/upload.sh` or `sales/till-1.csv` is gone or spoilt. With no script, no till uploads anything
      tonight, and that file was the only copy of a day's sales.
    all:
      - cloud: { call: s3api head-object, input: { Bucket: garden-tills, Key: scripts/upload.sh } }
      - cloud:
          call: s3api get-object
          input: { Bucket: garden-tills, Key: sales/till-1.csv }
          query: Body
          includes: watering can,1250

steps:
  - id: catch
    title: Read the error
    body: |
      The project is initialised, and was last applied before the change. Plan:

      ```bash run
      terraform plan
      ```

      This error has two locations. The first, at the top, is where a function was called. The second is in
      the detail, as `FILE:LINE,COLUMNS`, and is where that function met the problem.
    hints:
      - id: referenced-at
        text: Read what follows "referenced at", in the error's last lines.
    checks:
      - id: planned
        goal: You ran a plan
        message: Run `terraform plan`, and read the error's last lines.
        command: { program: terraform, args: [plan] }
      - id: place
        goal: You found where the name is used
        message: Read what follows "referenced at".
        question:
          prompt: Where is the name that Terraform cannot find?
          choices:
            - id: call
              text: In `main.tf`, in the call of `templatefile`
              feedback: That is the first location, and the name is not there. Read what follows "referenced at".
            - id: assignment
              text: On line 5 of the template, which sets it
              feedback: To Terraform that line is plain text. The number after the file's name is the line.
            - { id: template, text: 'On line 9 of the template, which uses it' }
          correct: [template]
    passes_with: fix
    success: The script sets `TILL` four lines earlier, and yet Terraform says that it is missing.
    solution: answers/read-error.sh
    rejects:
      - { answer: answers/blame-main.sh, by: place }

  - id: cause
    title: Render it by hand
    body: |
      ```bash run
      cat upload.sh.tftpl
      ```

      This file is read twice. Terraform reads it once, to make the script. Later, bash reads the result on
      every till, every evening. Both use `${...}` for "put a value here", and Terraform knows nothing of
      bash.

      `terraform console` can render a template without changing anything. Give it a marker for each name,
      and see where the markers land:

      ```bash run
      echo 'templatefile("upload.sh.tftpl", { bucket = "AAA", prefix = "BBB", TILL = "CCC", DAY = "DDD" })' | terraform console
      ```

      The error has gone. But read the last line of the script as a till would. Note, too, what became of
      `$FILE`.
    hints:
      - id: second-till
        text: Suppose that this script were published. Which file would a second till write, or the same till tomorrow?
    checks:
      - id: consulted
        goal: You used the console
        message: Render the template in `terraform console`.
        command: { program: terraform, args: [console] }
      - id: owner
        goal: You know whose variables they are
        message: Look at the script's usage line. Who knows the till and the day?
        question:
          prompt: Who should fill in `TILL` and `DAY`?
          choices:
            - id: forgotten
              text: Terraform, from the map in `main.tf`
              feedback: >-
                That is what you just tried. The values are then fixed in the script, and every till writes the
                same file every day.
            - { id: shell, text: 'Bash, each time that the script runs' }
            - id: environment
              text: Terraform, from its environment variables
              feedback: A template sees only the map that it is given. And Terraform does not run on the tills.
          correct: [shell]
    passes_with: fix
    success: Two of the four `${...}` are for Terraform and two are for bash. Terraform takes all four.
    solution: answers/render-it.sh
    rejects:
      - { answer: answers/blame-the-map.sh, by: owner }

  - id: fix
    title: Leave bash its share
    body: |
      Publish a script for which `upload.sh till-7 2025-03-14 FILE` writes
      `s3://garden-tills/sales/till-7_2025-03-14.csv`, and likewise for any till and day. The folder must
      still come from `var.prefix`.

      The plan shows how the published script will change. Read that line as bash will:

      ```bash run
      terraform plan
      ```

      When it is right, apply. The checks then run your published script, on a copy of the cloud.

      ```bash run
      terraform apply
      ```

      :::aside[Why did your colleague use braces?]
      An underscore can be part of a shell variable's name, and braces show where the name ends. Compare:

      ```bash run
      bash -c 'A=one B=two; echo "${A}_${B}" "$A_$B"'
      ```
      :::
    hints:
      - id: two-ways
        text: >-
          Either tell Terraform that a `${` is only text, or write the shell's variables in a way that has no
          `${` in it. Leave `bucket` and `prefix` as they are.
      - id: escape
        text: >-
          Templates have an escape for this, and it is not a backslash. Run `echo '"$${A}"' | terraform console`,
          and compare what goes in with what comes out.
      - id: nearly
        text: In a template, `$${NAME}` comes out as `${NAME}`. Two names on line 9 need that.
      - id: next-name
        when: does not contain key "DAY"
        text: >-
          Terraform reports one name at a time, and `DAY` is the next. If you got this far by adding `TILL` to
          the map, take it out again: every till would upload under that one name.
      - id: underscore
        when: $TILL_$DAY
        text: >-
          Terraform is content, but bash will look for a variable named `TILL_`, and find nothing. Open the
          aside about the braces.
    checks:
      - id: plans
        goal: Terraform can plan
        message: '`terraform plan` still fails. See which name it asks for now.'
        diagnostics: { command: plan }
      - id: published
        goal: The fix is applied, and Terraform manages the script
        message: >-
          Terraform must publish `scripts/upload.sh`, with nothing left to do. Read the plan, and apply it.
        all:
          - state: { id: scripts/upload.sh, is: present }
          - plan: { empty: true }
      - id: script-works
        goal: The published script works on any till
        message: We ran your published script and applied your code on a copy of the cloud, and something failed.
        trial:
          cloud: copy
          script: checks/run-as-a-till.sh
          checks:
            - id: names-the-file
              goal: The file is named after the till and the day
              message: >-
                We ran the script as `till-41` on `2031-05-06`, and the file did not land under that name. Read
                the published script's last line. If it names one till, that came from the map. If it has
                `$TILL_`, bash reads that as another variable, which is empty. If it still has `${bucket}`,
                Terraform did not render the template.
              cloud:
                call: s3api list-objects-v2
                input: { Bucket: garden-tills }
                query: Contents[].Key
                includes: sales/till-41_2031-05-06.csv
            - id: follows-prefix
              goal: The folder still comes from Terraform
              message: >-
                We applied with `prefix = "takings"` and ran the script again, and nothing landed there. If the
                script works otherwise, its folder is fixed. The folder must come from `var.prefix`, or the next change to that
                variable will do nothing.
              cloud:
                call: s3api list-objects-v2
                input: { Bucket: garden-tills }
                query: join(' ', Contents[].Key)
                includes: takings/
    success: Terraform fills in its two values now, and leaves the other two for the tills.
    solution: answers/double-the-dollar.sh
    accepts: [answers/quotes-for-braces.sh]
    rejects:
      - { answer: answers/pass-the-values.sh, by: names-the-file }
      - { answer: answers/drop-the-braces.sh, by: names-the-file }
      - { answer: answers/file-and-paste.sh, by: follows-prefix }
      - { answer: answers/delete-the-script.sh, by: bucket-intact }

  - id: prove
    title: Be a till
    body: |
      To Terraform a script is only a string, so a clean apply says nothing of whether it works. Fetch what
      was published, and read it:

      ```bash run
      aws s3 cp s3://garden-tills/scripts/upload.sh /tmp/upload.sh && cat /tmp/upload.sh
      ```

      Run it as till 7 would:

      ```bash run
      echo 'item,pence' > /tmp/today.csv && bash /tmp/upload.sh till-7 2025-03-14 /tmp/today.csv
      ```

      ```bash run
      aws s3 ls s3://garden-tills/sales/
      ```
    hints:
      - id: in-order
        text: Run the commands in order. The second needs the file that the first one fetches.
    checks:
      - id: uploaded
        goal: Till 7's file is in the bucket
        message: Run the published script with `till-7`, `2025-03-14` and a file.
        cloud:
          call: s3api list-objects-v2
          input: { Bucket: garden-tills }
          query: Contents[].Key
          includes: sales/till-7_2025-03-14.csv
    success: Each till now writes a new file each day, and nothing is overwritten tonight.
    solution: answers/be-a-till.sh

recap:
  text: |
    Terraform takes every `${...}` in a template for its own, even in a comment. Write `$${...}` for one that
    is meant for the shell. `$NAME` and `$(command)` pass through as they are, so do not double those. Add a
    name to the map only if its value is the same wherever and whenever the script runs.

    The same fault has a second face: `${NAME:-default}` fails with `Extra characters after interpolation
    expression`, and has the same cure. To prevent both, keep templates short, use lower case for Terraform's
    names and capitals for the shell's, and run the rendered script before you publish it.
  commands:
    - command: echo 'templatefile("FILE", { NAME = "VALUE" })' | terraform console
      purpose: Render a template without applying
    - command: grep -n '[$]{' upload.sh.tftpl
      purpose: Find the lines where Terraform and the shell may clash
  concepts:
    - name: Interpolation
      text: '`${...}` in a string or a template. Terraform replaces it once, when it makes the text.'
    - name: Escape
      text: '`$${` gives a plain `${`, and `%%{` a plain `%{`. A backslash does neither.'
    - name: Template variables
      text: The map given to `templatefile`. The template can see no other variables.

reading:
  - title: The templatefile function
    url: https://developer.hashicorp.com/terraform/language/functions/templatefile
  - title: Strings and templates
    url: https://developer.hashicorp.com/terraform/language/expressions/strings
