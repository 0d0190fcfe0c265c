# yaml-language-server: $schema=../../docs/translation.schema.json
title: Оставляем каждой подсети Azure одного владельца
summary: >-
  Первый apply прошёл, а второй пытается удалить занятую подсеть. Найдите два ресурса, которые её не
  поделили, и помирите их, ничего не потеряв.
topic: дрейф
story: |
  В пятницу коллега открыл из сети заказов приватный путь к счетам: добавил подсеть, а в ней частную
  конечную точку (private endpoint). Apply прошёл, и все выходные сервис читал счета этим путём.

  В понедельник пайплайн запустился на том же коде и упал. Azure сообщает, что новую подсеть попросили
  **удалить**. Никто такого не писал, в плане стоит `0 to destroy`, а пока это не починят, в сеть не
  выкатить ни одного изменения.

  Terraform и провайдер azurerm здесь настоящие. Вместо Azure работает небольшая имитация, которая соблюдает
  его правила для сетей, а `az` подражает Azure CLI и умеет только читать.

guards:
  - id: endpoint-survives
    goal: Частная конечная точка и её интерфейс работают
    message: >-
      Частная конечная точка удалена, а с ней и её интерфейс. В продакшене сервис остался бы без счетов.
      Новая точка может получить другой адрес, и финансовому отделу, возможно, придётся одобрять её заново.

  - id: subnets-survive
    goal: Обе подсети остаются как есть
    message: >-
      Подсеть удалена или получила другой диапазон. С пустой подсетью Azure это позволяет, но в продакшене
      вместе с ней пропадают назначения ролей, а её диапазон прописан в файрволах других команд.

  - id: storage-reachable
    goal: У `endpoints` остаётся конечная точка службы
    message: >-
      Подсеть `endpoints` лишилась конечной точки службы `Microsoft.Storage`. В продакшене ей отказали бы
      все аккаунты хранения, которые пускают только эту подсеть. Откатите шаг и сохраните
      `service_endpoints`.

  - id: app-protected
    goal: У `app` остаётся группа безопасности
    message: >-
      Подсеть `app` больше не закрыта группой `nsg-app` и её правилом. В продакшене ночные воркеры биллинга
      запустились бы открытыми для всей сети. Откатите шаг и оставьте группу на месте.

steps:
  - id: reproduce
    title: Воспроизведите сбой
    body: |
      Проект в том виде, в каком его оставил пятничный apply. Постройте план и посмотрите не только на
      итоговую строку, но и на то, что происходит *внутри* единственного изменяемого ресурса:

      ```bash run
      terraform plan
      ```

      В продакшене на этом стоило бы остановиться. Но в песочнице можно позволить себе увидеть то же, что
      увидел пайплайн. Запустите apply и введите `yes`:

      ```bash run
      terraform apply
      ```

      Ошибок будет две. Одна — ответ Azure на запрос, другая — лишь её следствие. Где какая?
    hints:
      - id: whose
        text: В ответе Azure есть HTTP-статус и код ошибки. Из двух ошибок они есть только у одной.
      - id: identity
        text: >-
          Последняя ошибка уверяет, что обновление прошло без ошибок: «no errors». Поднимитесь на несколько
          строк. Так ли это?
    checks:
      - id: applied
        goal: Вы запустили apply
        message: Запустите `terraform apply`, введите `yes` и прочитайте обе ошибки.
      - id: cause
        goal: Вы выбрали главную ошибку
        message: Ищите ошибку со статусом и кодом от Azure.
        question:
          prompt: Из-за чего остановился apply?
          choices:
            - id: identity
              text: Из-за бага в провайдере, который потерял identity сети
              feedback: >-
                Так там и написано, но к этому моменту обновление уже сорвалось. Прочитайте ошибку выше.
            - id: in-use
              text: Azure отклонил обновление сети, которое удалило бы занятую подсеть
            - id: destroy
              text: Terraform попытался удалить `azurerm_subnet.endpoints`
              feedback: В плане стоит `0 to destroy`. Посмотрите, какой ресурс назван в ошибке после `with`.
    success: |
      Причина — `InUseSubnetCannotBeDeleted`. Azure отклонил запрос целиком, поэтому ничего не изменилось.

      `Missing Resource Identity After Update` — всего лишь эхо. Identity ресурса провайдер записывает,
      когда перечитывает его после обновления. Здесь обновление сорвалось раньше, а более поздняя проверка в
      провайдере жалуется на пропажу так, будто всё прошло успешно. Ни к управляемым удостоверениям (managed
      identities), ни к вашим учётным данным эта ошибка отношения не имеет и исчезнет вместе с первой.

  - id: owners
    title: Найдите двух владельцев
    body: |
      С чего бы обновлению *сети* удалять подсеть? Посмотрите на сеть с трёх сторон. Вот что есть в Azure:

      ```bash run
      az network vnet subnet list -g rg-orders --vnet-name vnet-orders -o table --query '[].{name: name, range: addressPrefix, interfaces: length(ipConfigurations)}'
      ```

      Вот как refresh меняет список подсетей в состоянии ресурса *сети*. `app` появится и с `-`, и с `+`,
      потому что элемент множества можно заменить только целиком. Ищите новое имя:

      ```bash run
      terraform plan -refresh-only -no-color | grep --color=never -E 'network.main has|[-+] name'
      ```

      А вот где подсети объявлены в коде:

      ```bash run
      grep -n -A1 'subnet[" ]' *.tf
      ```

      В Azure подсети бывают только одного вида, а провайдер позволяет описать их двумя способами:

      | В azurerm 4.x | Встроенный блок `subnet` | Отдельный ресурс `azurerm_subnet` |
      | --- | --- | --- |
      | Чем управляет | **Всем списком** подсетей сети | Одной подсетью |
      | Подсеть, которая в нём не описана | Удаляется при следующем apply | Остаётся как есть |
      | Группа безопасности | `security_group` | `azurerm_subnet_network_security_group_association` |
      | Таблица маршрутов | `route_table_id` | `azurerm_subnet_route_table_association` |
      | Конечные точки служб и делегирование | Да | Да |
      | Идентификатор | Выбирается из множества `subnet` у сети | `azurerm_subnet.NAME.id` |
      | Как удаление выглядит в плане | Как обновление сети | Как удаление ресурса |
      | Можно добавить из другого модуля | Нет | Да |

      :::aside[Почему же в пятницу apply прошёл?]
      Когда строился тот план, новой подсети ещё не было, и сети не на что было возражать. Обнаружил её
      только следующий refresh. Успешный apply доказывает меньше, чем пустой план *после* него.
      :::
    hints:
      - id: count
        text: Сколько подсетей у сети после refresh? А сколько перечислено в её блоке в `network.tf`?
      - id: first-row
        text: >-
          При refresh в множество `subnet` у сети попадают все существующие подсети, кто бы их ни создал.
          Теперь прочитайте первые две строки таблицы.
    checks:
      - id: asked-azure
        goal: Вы запросили подсети у Azure
        message: Выведите список подсетей командой `az network vnet subnet list`.
      - id: why
        goal: Вы объяснили, откуда берётся удаление
        message: Сравните подсети, которые refresh находит у сети, с теми, что перечислены в её блоке.
        question:
          prompt: Почему при обновлении сети из неё выпадает `endpoints`?
          choices:
            - id: order
              text: Не хватает `depends_on`, и два ресурса применяются не в том порядке
              feedback: >-
                Подсеть и так ссылается на сеть. Противоречие между ними останется при любом порядке.
            - id: portal
              text: Кто-то изменил подсеть в обход Terraform
              feedback: >-
                Для `azurerm_subnet.endpoints` в плане нет изменений. Она в точности такая, как в коде.
            - id: whole-list
              text: Один встроенный блок делает сеть владельцем всех подсетей, а указана в ней только `app`
    success: >-
      У `endpoints` два владельца: один считает, что она должна существовать, другой — что нет. Спас её
      только сетевой интерфейс внутри. Будь она пустой, один apply удалял бы её, а следующий создавал
      заново.

  - id: fix
    title: Оставьте одного владельца
    body: |
      Опишите обе подсети отдельными ресурсами. `app` должна остаться за своей группой безопасности, и всем
      этим должен управлять Terraform. В Azure всё уже как надо, поэтому хорошее исправление не меняет там
      **ничего**: меняется только то, какой ресурс за что отвечает.

      1. В `network.tf` превратите встроенный блок в ресурс `azurerm_subnet`.
      2. Аргумента `security_group` у этого ресурса нет. Чем его заменить, сказано в таблице из предыдущего
         шага.
      3. Постройте план. Terraform предложит создать то, что в Azure уже есть. Как сообщить ему, что эти
         объекты существуют?

      Вам понадобится идентификатор подсети:

      ```bash run
      az network vnet subnet show -g rg-orders --vnet-name vnet-orders -n app --query id -o tsv
      ```

      Шаг выполнен, когда план пуст. Применяйте только план с `0 to add, 0 to change, 0 to destroy`.

      :::aside[Если убрать блок, подсеть не удалится?]
      Нет. Когда блоков `subnet` нет совсем, сеть свои подсети не трогает. А вот `subnet = []` — это пустой
      список, то есть просьба к Azure удалить их все.
      :::

      :::aside[А можно, наоборот, сделать обе встроенными?]
      Можно, и такое решение тоже зачтётся, если ничего не потеряется. Опишите `endpoints` блоком со всеми
      её настройками, укажите частной конечной точке тот же идентификатор и заставьте Terraform *забыть*
      `azurerm_subnet.endpoints`, не удаляя подсеть: блоком `removed` или командой `terraform state rm`.
      Правда, все будущие подсети тогда придётся описывать в этом же ресурсе.
      :::
    hints:
      - id: subnet
        text: >-
          Опишите `azurerm_subnet.app` по образцу `azurerm_subnet.endpoints`: имя и диапазон возьмите из
          встроенного блока, а конечную точку службы не указывайте. Затем удалите встроенный блок.
      - id: association
        text: >-
          Добавьте ресурс `azurerm_subnet_network_security_group_association`. Ему нужны `subnet_id` и
          `network_security_group_id`.
      - id: import
        text: |
          Импортировать нужно оба новых ресурса. Ассоциация в Azure — не отдельный объект, а свойство
          подсети, поэтому и она импортируется по идентификатору подсети. Напишите для каждого ресурса по
          такому блоку, затем постройте и примените план:

          ```hcl
          import {
            to = azurerm_subnet.app
            id = "{{fact.app_id}}"
          }
          ```
      - id: exists
        text: >-
          «Already exists» означает, что в Azure объект есть, а в состоянии этого ресурса его нет. Не
          удаляйте и не переименовывайте объект, чтобы освободить место. Импортируйте его по идентификатору
          из ошибки: блоком `import` или командой `terraform import`.
      - id: association-exists
        text: >-
          На этот раз уже существует ассоциация: встроенный блок давно привязал группу. Импортируйте и её,
          по идентификатору подсети.
      - id: in-use
        text: >-
          Что-то всё ещё требует удалить `endpoints`: либо у сети остался список `subnet`, в котором её нет,
          либо ресурс `azurerm_subnet` убран из кода, но остался в состоянии. Не удаляйте частную конечную
          точку, чтобы обойти эту ошибку.
      - id: replacing
        text: >-
          Не применяйте этот план. Найдите строку с `# forces replacement` и задайте в ней то значение,
          которое сейчас в Azure.
    checks:
      - id: one-owner
        goal: У каждой подсети ровно один владелец
        message: >-
          Либо все подсети записаны в состоянии как ресурсы `azurerm_subnet` и у сети нет блоков `subnet`,
          либо все встроены и отдельных ресурсов не осталось. Подсетью, которой нет ни там ни там, никто не
          управляет, даже если план пуст.
      - id: group-managed
        goal: Связью `app` с группой безопасности управляет Terraform
        message: >-
          В Azure группа привязана, но в состоянии об этом ни слова, и пересозданная `app` осталась бы без
          защиты. Опишите ассоциацию и импортируйте её.
      - id: still-managed
        goal: Остальное по-прежнему под управлением
        message: >-
          Сеть, группа безопасности и частная конечная точка должны остаться в состоянии. Импортируйте то,
          что Terraform забыл, или откатите шаг.
      - id: nothing-hidden
        goal: Изменения подсетей не игнорируются
        message: >-
          `ignore_changes` заглушает конфликт, но не устраняет его. С ним перестанут действовать любые
          правки этой подсети, даже смена группы безопасности. Уберите его.
      - id: quiet-plan
        goal: План пуст
        message: В плане ещё есть действия. Блоки `import` и `removed` тоже считаются, пока их не применили.
    success: У каждой подсети один владелец, план пуст, а доступ к счетам ни разу не пропал.

  - id: grow
    title: Выкатите следующее изменение
    body: |
      Пятничное изменение тоже выглядело нормально, пока не случился следующий запуск. Поэтому проверьте
      своё исправление на задаче, которая ждала своей очереди: добавьте подсеть `reports` с диапазоном
      `10.40.3.0/24`. Опишите её тем способом, который выбрали. Блоки `import` и `removed`, если они есть,
      своё отработали, их можно убрать.

      ```bash run
      terraform apply
      ```

      А теперь сделайте то, чего никто не сделал в пятницу: постройте план ещё раз. С этим флагом код
      возврата равен 0, только когда делать нечего, так что проверку можно поручить пайплайну:

      ```bash run
      terraform plan -detailed-exitcode; echo "exit status $?"
      ```
    hints:
      - id: style
        text: >-
          Если подсети у вас описаны отдельными ресурсами, добавьте третий `azurerm_subnet`, а если
          встроены — третий блок. Эта подсеть новая, импортировать нечего.
      - id: mixed
        text: Два способа снова смешались. Опишите `reports` так же, как две другие подсети.
      - id: range
        text: Подсеть должна лежать внутри `10.40.0.0/16` и не пересекаться с другими. Проверьте диапазон.
    checks:
      - id: reports-exists
        goal: В Azure есть подсеть `reports`
        message: Добавьте подсеть `reports` с диапазоном `10.40.3.0/24` и сделайте apply.
      - id: reports-managed
        goal: Подсетью `reports` управляет Terraform
        message: >-
          Либо все три подсети записаны в состоянии отдельными ресурсами, либо все три встроены.
          Импортируйте то, что Terraform забыл.
      - id: one-owner
        goal: У каждой подсети ровно один владелец
        message: >-
          Либо все подсети записаны в состоянии как ресурсы `azurerm_subnet` и у сети нет блоков `subnet`,
          либо все встроены и отдельных ресурсов не осталось. Подсетью, которой нет ни там ни там, никто не
          управляет, даже если план пуст.
      - id: group-managed
        goal: Связью `app` с группой безопасности управляет Terraform
        message: >-
          В Azure группа привязана, но в состоянии об этом ни слова, и пересозданная `app` осталась бы без
          защиты. Опишите ассоциацию и импортируйте её.
      - id: still-managed
        goal: Остальное по-прежнему под управлением
        message: >-
          Сеть, группа безопасности и частная конечная точка должны остаться в состоянии. Импортируйте то,
          что Terraform забыл, или откатите шаг.
      - id: quiet-plan
        goal: План пуст
        message: В плане ещё есть действия. Блоки `import` и `removed` тоже считаются, пока их не применили.
      - id: planned-again
        goal: Вы построили план с `-detailed-exitcode`
        message: После apply выполните `terraform plan -detailed-exitcode`.
    success: Подсеть добавлена, и план после этого пуст. Сеть снова можно менять.

recap:
  text: |
    Встроенный блок забирает себе весь список, в который входит, и делить его с отдельными ресурсами не
    умеет. Выберите для каждой сети один способ. При переходе с одного на другой меняется владелец, а не
    инфраструктура: объекты нужно импортировать или забыть, а план не должен ничего создавать, менять или
    удалять.

    Та же ловушка ждёт везде, где провайдер допускает оба способа: в правилах группы безопасности Azure, в
    маршрутах таблицы маршрутов, в правилах группы безопасности AWS. Какие ещё бывают сообщения и где искать
    их причины, рассказано в статье [Common errors](/articles/common-errors) (на английском).
  commands:
    - command: terraform plan -refresh-only
      purpose: Узнать, что каждый ресурс видит в облаке
    - command: terraform import ADDRESS ID
      purpose: Передать существующий объект ресурсу
    - command: terraform state rm ADDRESS
      purpose: Отказаться от объекта, не удаляя его
    - command: terraform plan -detailed-exitcode
      purpose: Проверить после apply, что делать больше нечего
    - command: az network vnet subnet list -g GROUP --vnet-name NETWORK
      purpose: Посмотреть, что на самом деле есть в Azure
  concepts:
    - name: Один владелец
      text: >-
        Каждый реальный объект принадлежит одному ресурсу. Два владельца при каждом apply отменяют работу
        друг друга.
    - name: Удаление внутри обновления
      text: >-
        Итоговая строка плана считает ресурсы. Но и обновление ресурса может удалить то, что в него вложено.
    - name: Ресурс-ассоциация
      text: >-
        Ресурс, который управляет одной связью между двумя объектами. В Azure она часто бывает свойством
        одного из них.
    - name: Вторичная ошибка
      text: Ошибка, которая лишь вытекает из предыдущей. Прежде чем верить второй, исправьте первую.

reading:
  - url: https://registry.terraform.io/providers/hashicorp/azurerm/4.74.0/docs/resources/virtual_network
    title: Ресурс azurerm_virtual_network (англ.)
  - url: https://registry.terraform.io/providers/hashicorp/azurerm/4.74.0/docs/resources/subnet_network_security_group_association
    title: Ассоциация подсети с группой безопасности (англ.)
  - url: https://developer.hashicorp.com/terraform/language/import
    title: Блоки import (англ.)

# Which wording each text was translated from. `tfgarden lint` says when to change one.
stamps:
  title: wnzvrm
  summary: zjfebn
  topic: lssfff
  story: pgfbio
  guards.endpoint-survives.goal: uvdnme
  guards.endpoint-survives.message: vwabnh
  guards.subnets-survive.goal: kzyomz
  guards.subnets-survive.message: kgagrq
  guards.storage-reachable.goal: sqvfvp
  guards.storage-reachable.message: iptafz
  guards.app-protected.goal: crbuwp
  guards.app-protected.message: edendd
  steps.reproduce.title: gjdpad
  steps.reproduce.body: ciokhl
  steps.reproduce.hints.whose.text: vuacoy
  steps.reproduce.hints.identity.text: kasplx
  steps.reproduce.checks.applied.goal: dfdjyf
  steps.reproduce.checks.applied.message: kakjnx
  steps.reproduce.checks.cause.goal: bkkbat
  steps.reproduce.checks.cause.message: uyuctz
  steps.reproduce.checks.cause.question.prompt: cwmoxa
  steps.reproduce.checks.cause.question.choices.identity.text: hkcivm
  steps.reproduce.checks.cause.question.choices.identity.feedback: islpcb
  steps.reproduce.checks.cause.question.choices.in-use.text: wduwvg
  steps.reproduce.checks.cause.question.choices.destroy.text: xminer
  steps.reproduce.checks.cause.question.choices.destroy.feedback: aywwjq
  steps.reproduce.success: ttftpq
  steps.owners.title: smfzwk
  steps.owners.body: qcsyat
  steps.owners.hints.count.text: syczih
  steps.owners.hints.first-row.text: czzzlq
  steps.owners.checks.asked-azure.goal: tdrhup
  steps.owners.checks.asked-azure.message: hxavqz
  steps.owners.checks.why.goal: amvumb
  steps.owners.checks.why.message: zwqdjp
  steps.owners.checks.why.question.prompt: lupmkf
  steps.owners.checks.why.question.choices.order.text: glgogf
  steps.owners.checks.why.question.choices.order.feedback: ftscfn
  steps.owners.checks.why.question.choices.portal.text: xfcbna
  steps.owners.checks.why.question.choices.portal.feedback: kbkyrv
  steps.owners.checks.why.question.choices.whole-list.text: rxwsrb
  steps.owners.success: btfsuk
  steps.fix.title: ayjazo
  steps.fix.body: iircbe
  steps.fix.hints.subnet.text: obsbfu
  steps.fix.hints.association.text: tfmwnn
  steps.fix.hints.import.text: cegedo
  steps.fix.hints.exists.text: vrveft
  steps.fix.hints.association-exists.text: iocqcp
  steps.fix.hints.in-use.text: grzxoe
  steps.fix.hints.replacing.text: vzjims
  steps.fix.checks.one-owner.goal: qghcqs
  steps.fix.checks.one-owner.message: kurzzo
  steps.fix.checks.group-managed.goal: uiejwk
  steps.fix.checks.group-managed.message: vynzur
  steps.fix.checks.still-managed.goal: voyoev
  steps.fix.checks.still-managed.message: mjlkun
  steps.fix.checks.nothing-hidden.goal: zzmwub
  steps.fix.checks.nothing-hidden.message: gzjqvb
  steps.fix.checks.quiet-plan.goal: fcoedi
  steps.fix.checks.quiet-plan.message: cnbxdv
  steps.fix.success: fckkmd
  steps.grow.title: lnxwlk
  steps.grow.body: ialdmi
  steps.grow.hints.style.text: zkbtas
  steps.grow.hints.mixed.text: ndqwfs
  steps.grow.hints.range.text: ruzeus
  steps.grow.checks.reports-exists.goal: zqzudg
  steps.grow.checks.reports-exists.message: cublah
  steps.grow.checks.reports-managed.goal: axwjrs
  steps.grow.checks.reports-managed.message: gihxep
  steps.grow.checks.one-owner.goal: qghcqs
  steps.grow.checks.one-owner.message: kurzzo
  steps.grow.checks.group-managed.goal: uiejwk
  steps.grow.checks.group-managed.message: vynzur
  steps.grow.checks.still-managed.goal: voyoev
  steps.grow.checks.still-managed.message: mjlkun
  steps.grow.checks.quiet-plan.goal: fcoedi
  steps.grow.checks.quiet-plan.message: cnbxdv
  steps.grow.checks.planned-again.goal: astbml
  steps.grow.checks.planned-again.message: fhfqey
  steps.grow.success: nznakn
  recap.text: shxsit
  recap.commands.terraform plan -refresh-only.purpose: dslwac
  recap.commands.terraform import ADDRESS ID.purpose: jdtlgc
  recap.commands.terraform state rm ADDRESS.purpose: xrgbvk
  recap.commands.terraform plan -detailed-exitcode.purpose: vpxgkd
  recap.commands.az network vnet subnet list -g GROUP --vnet-name NETWORK.purpose: ftyrlr
  recap.concepts.1.name: daebsq
  recap.concepts.1.text: yrqhwc
  recap.concepts.2.name: rvgvyf
  recap.concepts.2.text: thfqop
  recap.concepts.3.name: pvkeuj
  recap.concepts.3.text: dmfdzm
  recap.concepts.4.name: sahnwf
  recap.concepts.4.text: tkcnbo
  reading.https://registry.terraform.io/providers/hashicorp/azurerm/4.74.0/docs/resources/virtual_network.title: vektqa
  reading.https://registry.terraform.io/providers/hashicorp/azurerm/4.74.0/docs/resources/subnet_network_security_group_association.title: cbjlxt
  reading.https://developer.hashicorp.com/terraform/language/import.title: prlpse
