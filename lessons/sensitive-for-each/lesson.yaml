# yaml-language-server: $schema=../../docs/lesson.schema.json
format: 1
title: Keep the secrets out of the plan
summary: >-
  A variable is marked sensitive after a leak, and the plan stops. Trace where the mark spreads, and get
  a working plan that prints no secret.
language: en
minutes: 16
topic: language
prerequisites: [for-each-list]
next: [cycle-error]
errors:
  - 'Error: Invalid for_each argument'
  - Sensitive values, or values derived from sensitive values, cannot be used as for_each arguments.
  - 'Error: Output refers to sensitive values'
story: |
  Terraform writes a small settings file for each of your shop's services, with that service's API key in
  it. This morning someone found the payments key in the pipeline's log, which the whole company can read.
  A plan had printed it.

  The security team has issued a new key, and marked the variable `sensitive`. Now the plan fails, so the
  new key cannot go out, and the leaked one cannot be revoked until it has. The files' old versions are
  evidence for the inquiry, and must be kept.

setup: setup.sh
remember:
  mail_version:
    state: { address: 'aws_s3_object.env_file["mail"]', attribute: version_id }
  payments_version:
    state: { address: 'aws_s3_object.env_file["payments"]', attribute: version_id }

guards:
  - id: history-survives
    goal: The files keep their old versions
    message: >-
      A settings file was destroyed, and Terraform deleted its old versions with it. The inquiry has lost its
      evidence, and a service that started meanwhile found no key. An instance with a new address is a new
      object, even if the file has the same name.
    cloud:
      call: s3api list-object-versions
      input: { Bucket: garden-service-settings }
      query: Versions[].VersionId
      includes: ['{{fact.mail_version}}', '{{fact.payments_version}}']

steps:
  - id: catch
    title: Read the error
    body: |
      The project is initialised, and was last applied before the leak was found. Plan:

      ```bash run
      terraform plan
      ```

      Nobody has touched that line, and it worked yesterday. `Invalid for_each argument` is the heading of
      several different faults, so read the detail to its end.
    hints:
      - id: exposed-as
        text: Find the words "could be exposed as", in the error's last lines.
    checks:
      - id: planned
        goal: You ran a plan
        message: Run `terraform plan`, and read the error's last lines.
        command: { program: terraform, args: [plan] }
      - id: why
        goal: You know why `for_each` refuses
        message: Read the error's detail again.
        question:
          prompt: Why will `for_each` not take the variable?
          choices:
            - id: type
              text: It is not a map or a set of strings
              feedback: It is a `map(string)`. That other fault has the same heading, but another detail.
            - { id: address, text: 'The names in the map go into addresses, which are never hidden' }
            - id: unknown
              text: Its value is not known until the apply
              feedback: It is known, from `secrets.auto.tfvars`. Sensitive means hidden, not unknown.
          correct: [address]
    passes_with: fix
    success: Every plan prints addresses, and Terraform cannot tell whether these would hold a secret.
    solution: answers/read-error.sh
    rejects:
      - { answer: answers/blame-the-type.sh, by: why }

  - id: cause
    title: Follow the mark
    body: |
      `sensitive` is not a type. It is a **mark** on a value, and it passes to what is made from that value.
      Watch it spread in `terraform console`, which changes nothing:

      ```bash run
      echo 'var.api_keys' | terraform console
      ```

      The answer is the last line. Above it is a second error, which the plan did not get as far as: the mark
      has reached an output. Read it, since you will have to mend that too. From here on, `tail` keeps only the
      answer. Text with a secret in it is a secret:

      ```bash run
      echo '"key=${var.api_keys["mail"]}"' | terraform console 2>&1 | tail -n 1
      ```

      The mark is on the map as a whole, so it covers even the names in it. The function `keys` lists those
      names, not the API keys:

      ```bash run
      echo 'keys(var.api_keys)' | terraform console 2>&1 | tail -n 1
      ```

      `nonsensitive` takes the mark off. It is your promise that a value is safe to print, and Terraform does
      not check it. The number of entries is no secret:

      ```bash run
      echo 'nonsensitive(length(var.api_keys))' | terraform console 2>&1 | tail -n 1
      ```

      Now see what the addresses really hold:

      ```bash run
      terraform state list
      ```
    hints:
      - id: brackets
        text: Look between the square brackets of each address. Could a stranger do harm with that?
    checks:
      - id: consulted
        goal: You used the console
        message: Try the expressions in `terraform console`.
        command: { program: terraform, args: [console] }
      - id: public
        goal: You know what is safe to show
        message: Compare the addresses with `secrets.auto.tfvars`.
        question:
          prompt: What can safely lose its mark?
          choices:
            - id: map
              text: The whole map, since only its names go into addresses
              feedback: Its values go into `content`, and a plan prints that unless it is marked.
            - { id: names, text: The names of the services }
            - id: url
              text: The webhook's URL, since it is only an address
              feedback: Look at how it ends, in `main.tf`. It holds the payments key.
          correct: [names]
    passes_with: fix
    success: The map holds public names and secret values, under one mark. `for_each` needs only the names.
    solution: answers/follow-the-mark.sh
    rejects:
      - { answer: answers/all-is-public.sh, by: public }

  - id: fix
    title: Ship the new key
    body: |
      Mend the `for_each` and the output, so that:

      - each service's file holds its key from `var.api_keys`, which stays sensitive;
      - the services still come from a variable, so that adding one needs no change to the resource;
      - the release job can still read the whole `webhook_url` output;
      - no plan prints a key, now or when the keys next change.

      ```bash run
      terraform plan
      ```

      Read the plan as if it were the public log. Every key here starts with `demo-key`, and you should see
      none. Both files may be updated, but **neither may be destroyed**. Then apply:

      ```bash run
      terraform apply
      ```
    hints:
      - id: split
        text: >-
          Let `for_each` run over the names alone. Inside the block, fetch each secret from the variable, where
          it still has its mark.
      - id: output
        text: The output really does hold a secret, so it should keep its mark and say so.
      - id: nearly
        text: >-
          Make the `for_each` from `keys`, `nonsensitive` and `toset`. `each.value` is then only a name, so the
          content needs `var.api_keys[each.key]`. Mark the output `sensitive`.
      - id: second-error
        when: Output refers to sensitive values
        text: >-
          The URL has the payments key in it, so Terraform is right to object. `nonsensitive` would silence the
          error by printing the key. The error's last lines show the safe way.
      - id: leaked
        when: API_KEY=demo-key
        text: >-
          If that was a plan, it has just printed a key. The mark has come off more than the names. The
          provider does not hide `content` by itself, so the value must still be marked when it gets there.
      - id: needs-a-set
        when: must be a map, or set of strings
        text: The mark is dealt with. But `keys` gives a list, and `for_each` wants a set.
      - id: new-addresses
        when: will be destroyed
        text: >-
          Do not apply this plan. It deletes a file with all its versions. Keep the addresses that
          `terraform state list` shows.
    checks:
      - id: plans
        goal: Terraform can plan
        message: '`terraform plan` still fails. One error hides behind the other, so see which it is now.'
        diagnostics: { command: plan }
      - id: still-marked
        goal: The variable is still sensitive
        message: Without `sensitive` on `api_keys`, the errors go and the leak is back. Put the mark back.
        all:
          - config: { address: var.api_keys, attribute: sensitive }
          - not: { file: { path: variables.tf, matches: '"api_keys"[^}]*\n\s*sensitive\s*=\s*false' } }
      - id: no-leak
        goal: A change of keys prints none of them
        message: >-
          We plan with new keys, and search what is printed. No key may be in it. Take the mark off the names
          only: not off the variable, the whole map or the URL.
        script: { run: checks/plan-shows-no-key.sh, timeout_seconds: 90 }
      - id: follows-keys
        goal: The files take their keys from the variable
        message: >-
          We planned with new keys, and the `content` of each file must follow, with no file destroyed. If
          `for_each` runs over names, `each.value` is a name too. Look the secret up in the variable.
        all:
          - plan:
              address: '*aws_s3_object.*'
              attribute: content
              includes: API_KEY=canary-
              vars: &new-keys
                api_keys: { mail: canary-mail, payments: canary-payments }
          - plan: { counts: { destroy: 0 }, vars: *new-keys }
          - not: { plan: { counts: { change: 1, add: 0 }, vars: *new-keys } }
      - id: follows-services
        goal: A new service can get its file, and the others keep theirs
        message: >-
          We planned with a third service. With the names pasted into the code, it gets no file, and nothing
          warns you. With positions for addresses, the other files are destroyed. Give `for_each` the names
          from a variable.
        all:
          - plan:
              counts: { destroy: 0 }
              vars: &third-service
                api_keys: { accounts: canary-accounts, mail: canary-mail, payments: canary-payments }
          - any:
              - plan: { counts: { add: 1 }, vars: *third-service }
              # The names may have a plain variable of their own.
              - config: { address: '*aws_s3_object.*', attribute: for_each, refers_to: 'var.*' }
      - id: output-kept
        goal: '`webhook_url` still holds the whole URL'
        message: >-
          The release job needs `webhook_url`, with the current payments key in it. Without that, the shop
          hears of no payments. Keep the output's value, and declare that it is secret.
        plan:
          output: webhook_url
          equals: https://shop.example.com/hooks/payments?key=canary-payments
          vars: *new-keys
      - id: delivered
        goal: The fix is applied, and the new key is in its file
        message: >-
          Each file in the bucket must hold its service's current key. Apply once the plan shows no key and
          destroys nothing.
        all:
          - cloud:
              call: s3api get-object
              input: { Bucket: garden-service-settings, Key: payments.env }
              query: Body
              matches: '^API_KEY=demo-key-payments-9038\s*$'
          - cloud:
              call: s3api get-object
              input: { Bucket: garden-service-settings, Key: mail.env }
              query: Body
              matches: '^API_KEY=demo-key-mail-4471\s*$'
          - plan: { empty: true }
    success: The new key is out, the leaked one can be revoked, and the next plan will show neither.
    solution: answers/unmark-the-names.sh
    accepts: [answers/separate-names.sh]
    rejects:
      - { answer: answers/unmark-the-variable.sh, by: still-marked }
      - { answer: answers/mark-is-false.sh, by: still-marked }
      - { answer: answers/unmark-the-map.sh, by: no-leak }
      - { answer: answers/count-without-output.sh, by: history-survives }
      - { answer: answers/names-for-keys.sh, by: follows-keys }
      - { answer: answers/paste-the-names.sh, by: follows-services }
      - { answer: answers/encode-the-keys.sh, by: follows-keys }

  - id: prove
    title: Hunt for the keys
    body: |
      An empty plan prints no values, so it cannot show a leak. Rehearse the next change of keys with made-up
      ones that are easy to search for. **Do not apply** this:

      ```bash run
      terraform plan -var 'api_keys={ mail = "canary-1", payments = "canary-2" }' 2>&1 | tee /tmp/plan.log
      ```

      Count the lines that hold one. There should be none:

      ```bash run
      grep -c canary /tmp/plan.log
      ```

      Then look in two other places:

      ```bash run
      terraform output
      ```

      ```bash run
      terraform state pull | grep demo-key
      ```
    hints:
      - id: last-command
        text: Look at what the last command found. Did you need a password to read it?
    checks:
      - id: rehearsed
        goal: '`/tmp/plan.log` holds a change of keys, and shows none'
        message: Run the plan with the made-up keys, and keep its output in `/tmp/plan.log`. It must show no key.
        all:
          - file: { path: /tmp/plan.log, includes: (sensitive value) }
          - not: { file: { path: /tmp/plan.log, matches: canary-|demo-key- } }
      - id: state
        goal: You know what the mark does not protect
        message: Look at what the last command found.
        question:
          prompt: How does the state hold the keys, now that they are marked?
          choices:
            - id: encrypted
              text: Encrypted
              feedback: '`grep` could read them. The mark changes only what Terraform prints.'
            - id: absent
              text: Not at all
              feedback: Run the last command. Terraform needs the old values, to see when they change.
            - { id: plain, text: 'In plain text, for anyone who can read the state' }
          correct: [plain]
    success: The log is clean. The state still holds every key, so it needs the same care as the vault.
    solution: answers/search-for-keys.sh
    rejects:
      - { answer: answers/trust-the-state.sh, by: state }

recap:
  text: |
    The sensitive mark spreads to what is made from a marked value. Addresses are always printed, so
    `for_each` refuses a marked collection. Run it over public names, and look each secret up inside the block.
    Put `nonsensitive` round the smallest thing that you can, and mark any output that holds a secret.

    Mark a secret's variable from the first day, and keep the names in a separate, plain variable where you can.
    The mark only hides values from ordinary output. The state and saved plans hold them still, and
    `terraform output -raw` prints one.
  commands:
    - {
        command: "echo 'keys(var.api_keys)' | terraform console",
        purpose: See whether a value carries the mark,
      }
    - { command: terraform output -raw webhook_url, purpose: Read a sensitive output on purpose }
    - { command: terraform state pull | grep TEXT, purpose: See whether the state holds a secret }
  concepts:
    - name: Sensitive mark
      text: A flag on a value that hides it in plans and applies. It is not a type, and not encryption.
    - name: nonsensitive
      text: A function that removes the mark. It is your promise that the value is safe to print.
    - name: Canary
      text: A made-up secret that is easy to search for. If it turns up in a log, a real one would too.

reading:
  - title: The for_each meta-argument
    url: https://developer.hashicorp.com/terraform/language/meta-arguments/for_each
  - title: The nonsensitive function
    url: https://developer.hashicorp.com/terraform/language/functions/nonsensitive
  - title: Sensitive data in the state
    url: https://developer.hashicorp.com/terraform/language/state/sensitive-data
