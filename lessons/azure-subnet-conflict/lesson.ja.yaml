# yaml-language-server: $schema=../../docs/translation.schema.json
title: Azure サブネットの管理元を 1 つにする
summary: 1 回目の apply は成功したのに、2 回目は使用中のサブネットを削除しようとします。サブネットを取り合っている 2 つのリソースを突き止め、何も失わずに競合を解消しましょう。
topic: ドリフト
story: |
  金曜日、同僚が注文システムのネットワークに、請求書データへのプライベートな経路を追加しました。新しいサブネットを作り、そこにプライベートエンドポイントを置いたのです。apply は成功し、サービスは週末の間ずっと、この経路で請求書を読み込んでいました。

  ところが月曜日、同じコードでパイプラインを再実行すると失敗しました。Azure は、新しいサブネットの**削除**を要求されたと言っています。そんなコードは誰も書いておらず、プランにも `0 to destroy` と出ています。これを直すまで、ネットワークの変更は一切リリースできません。

  このレッスンの Terraform と azurerm プロバイダーは本物です。Azure はネットワークのルールを再現した簡易版で、`az` は Azure CLI を模した読み取り専用のコマンドです。
guards:
  - id: endpoint-survives
    goal: プライベートエンドポイントとそのインターフェイスを止めない
    message: プライベートエンドポイントが、インターフェイスごと削除されました。本番なら、サービスが請求書を読めなくなったところです。エンドポイントを作り直してもアドレスが変わるおそれがあり、経理チームの再承認が必要になるかもしれません。
  - id: subnets-survive
    goal: 2 つのサブネットを今のまま保つ
    message: サブネットが削除されたか、アドレス範囲が変更されました。空のサブネットなら Azure はこの操作を受け付けますが、本番ではサブネットに対するロールの割り当ても一緒に消えます。また、ほかのチームのファイアウォールには、このアドレス範囲が指定されています。
  - id: storage-reachable
    goal: '`endpoints` のサービスエンドポイントを残す'
    message: '`endpoints` から `Microsoft.Storage` のサービスエンドポイントがなくなりました。本番なら、このサブネットだけを許可しているストレージアカウントすべてに接続を拒否されます。巻き戻して、`service_endpoints` は残してください。'
  - id: app-protected
    goal: '`app` のセキュリティグループを外さない'
    message: '`app` が `nsg-app` とその規則で保護されなくなりました。本番なら、今夜の請求処理ワーカーは、ネットワーク全体からアクセスできる状態で起動してしまいます。巻き戻して、グループは付けたままにしてください。'
steps:
  - id: reproduce
    title: 失敗を再現する
    body: |
      プロジェクトは、金曜日に apply したときのままです。プランを実行しましょう。最終行だけで判断せず、変更される唯一のリソースの*中*で何が起きるかを見てください。

      ```bash run
      terraform plan
      ```

      本番ならここで手を止めるところですが、サンドボックスなら、パイプラインで起きたことを安心して再現できます。apply を実行し、`yes` と入力してください。

      ```bash run
      terraform apply
      ```

      エラーが 2 つ出ます。一方はリクエストに対する Azure の応答で、もう一方はそれにつられて出ただけのものです。どちらがどちらでしょうか？
    hints:
      - id: whose
        text: Azure からの応答には、HTTP ステータスとエラーコードがあります。それが含まれているのは、2 つのうち片方だけです。
      - id: identity
        text: 最後のエラーには、更新は「no errors」だったと書かれています。数行上にスクロールしてみましょう。本当にそうでしょうか？
    checks:
      - id: applied
        goal: apply を実行した
        message: '`terraform apply` を実行して `yes` と入力し、2 つのエラーを両方読んでください。'
      - id: cause
        goal: 本当の原因を示すエラーを選んだ
        message: Azure が返したステータスとコードを含むエラーを探してください。
        question:
          prompt: apply が止まった原因は何ですか？
          choices:
            - id: identity
              text: プロバイダーのバグで、ネットワークの identity が失われた
              feedback: 確かにそう書かれていますが、その時点で更新はすでに失敗していました。1 つ上のエラーを読んでください。
            - id: in-use
              text: 使用中のサブネットを削除することになるため、Azure がネットワークの更新を拒否した
            - id: destroy
              text: Terraform が `azurerm_subnet.endpoints` を削除しようとした
              feedback: プランは `0 to destroy` です。エラーの `with` の後ろに、どのリソースが書かれているか見てください。
    success: |
      原因は `InUseSubnetCannotBeDeleted` です。Azure がリクエスト全体を拒否したので、何も変更されていません。

      `Missing Resource Identity After Update` は、その余波にすぎません。プロバイダーは、更新後にリソースを読み直すときに、その identity（識別情報）を記録します。今回の更新はその手前で失敗しましたが、プロバイダー内の後続のチェックが、すべて成功した前提で「記録がない」と報告しているのです。マネージド ID や認証情報とは無関係で、最初のエラーを直せば一緒に消えます。
  - id: owners
    title: 重複した管理元を突き止める
    body: |
      *ネットワーク*を更新すると、なぜサブネットが削除されるのでしょうか。3 つの視点で見比べてみます。まずは Azure 上の実際の状態です。

      ```bash run
      az network vnet subnet list -g rg-orders --vnet-name vnet-orders -o table --query '[].{name: name, range: addressPrefix, interfaces: length(ipConfigurations)}'
      ```

      次に、*ネットワーク*リソースのステートにあるサブネットが、リフレッシュでどう変わるかを見ます。セットは要素を丸ごと入れ替えることしかできないため、`app` は `-` と `+` の両方に出てきます。新しく増えた名前を探してください。

      ```bash run
      terraform plan -refresh-only -no-color | grep --color=never -E 'network.main has|[-+] name'
      ```

      最後に、コードでサブネットを宣言している箇所です。

      ```bash run
      grep -n -A1 'subnet[" ]' *.tf
      ```

      Azure のサブネットは 1 種類ですが、プロバイダーでの書き方は 2 通りあります。

      | azurerm 4.x の場合 | インライン：`subnet` ブロック | 独立リソース：`azurerm_subnet` |
      | --- | --- | --- |
      | 管理する範囲 | ネットワークのサブネットの**一覧全体** | サブネット 1 つ |
      | 宣言していないサブネット | 次の apply で削除する | 関与しない |
      | セキュリティグループ | `security_group` | `azurerm_subnet_network_security_group_association` |
      | ルートテーブル | `route_table_id` | `azurerm_subnet_route_table_association` |
      | サービスエンドポイントと委任 | 設定できる | 設定できる |
      | ID の取得 | ネットワークの `subnet` セットから取り出す | `azurerm_subnet.NAME.id` |
      | 削除時のプランの表示 | ネットワークの更新 | 削除（destroy） |
      | 別モジュールからの追加 | できない | できる |

      :::aside[金曜日の apply はなぜ成功した？]
      そのプランを作った時点では新しいサブネットがまだ存在せず、ネットワーク側に差分がなかったからです。サブネットが見つかったのは、その次のリフレッシュでした。apply の成功よりも、その*後*のプランに差分がないことのほうが、確かな証拠になります。
      :::
    hints:
      - id: count
        text: リフレッシュ後、ネットワークにはサブネットがいくつありますか？`network.tf` のネットワークのブロックには、いくつ書かれているでしょうか？
      - id: first-row
        text: リフレッシュでは、誰が作ったかに関係なく、実在するすべてのサブネットがネットワークの `subnet` セットに読み込まれます。それを踏まえて、表の最初の 2 行を読んでみましょう。
    checks:
      - id: asked-azure
        goal: Azure にサブネットの一覧を問い合わせた
        message: '`az network vnet subnet list` でサブネットを一覧表示してください。'
      - id: why
        goal: 削除される理由を説明できた
        message: リフレッシュで見つかるネットワークのサブネットと、ブロックに書かれているサブネットを比べてください。
        question:
          prompt: ネットワークの更新内容から `endpoints` が抜け落ちるのはなぜですか？
          choices:
            - id: order
              text: '`depends_on` がなく、2 つのリソースの処理順が間違っているから'
              feedback: サブネットはすでにネットワークを参照しています。どの順番で処理しても、両者の食い違いは残ります。
            - id: portal
              text: 誰かが Terraform の外でサブネットを変更したから
              feedback: プランに `azurerm_subnet.endpoints` の変更はありません。このサブネットはコードどおりの状態です。
            - id: whole-list
              text: インラインブロックが 1 つでもあるとネットワークが全サブネットの管理元になるのに、`app` しか書かれていないから
    success: '`endpoints` には管理元が 2 つあり、一方は「存在すべき」、もう一方は「存在してはならない」と主張しています。無事だったのは、中にインターフェイスがあったからにすぎません。空だったら、ある apply で削除され、次の apply でまた作成されていたはずです。'
  - id: fix
    title: 管理元を 1 つに絞る
    body: |
      サブネットを 2 つとも独立リソースにしましょう。`app` はセキュリティグループで保護したまま、すべてを Terraform の管理下に置きます。Azure 側はすでにあるべき状態なので、正しく直せば Azure では**何も**変わりません。変わるのは、どのリソースが何を受け持つかだけです。

      1. `network.tf` のインラインブロックを `azurerm_subnet` に書き換えます。
      2. このリソースには `security_group` がありません。代わりに何を使うかは、前のステップの表にあります。
      3. プランを実行します。Terraform は、Azure にすでにあるものを作成しようとするはずです。存在していることを、どう伝えればよいでしょうか？

      サブネットの ID が必要になります。

      ```bash run
      az network vnet subnet show -g rg-orders --vnet-name vnet-orders -n app --query id -o tsv
      ```

      プランの差分がなくなれば完了です。apply してよいのは、`0 to add, 0 to change, 0 to destroy` のプランだけです。

      :::aside[ブロックを消すとサブネットも削除される？]
      削除されません。`subnet` ブロックが 1 つもなければ、ネットワークはサブネットに関与しません。ただし、`subnet = []` は「空の一覧」という指定なので、すべてのサブネットの削除を Azure に要求してしまいます。
      :::

      :::aside[両方ともインラインにしてもよい？]
      かまいません。何も失われなければ、その方法でもクリアできます。`endpoints` のブロックを設定の漏れがないように書き、プライベートエンドポイントが同じ ID を指すようにします。そのうえで、`removed` ブロックか `terraform state rm` を使い、`azurerm_subnet.endpoints` を削除せずに*管理対象から外し*ます。その代わり、今後追加するサブネットも、すべてこの 1 つのリソースに書くことになります。
      :::
    hints:
      - id: subnet
        text: '`azurerm_subnet.endpoints` をコピーして `azurerm_subnet.app` を作ります。名前とアドレス範囲はインラインブロックに合わせ、サービスエンドポイントは付けません。そのあと、インラインブロックを削除します。'
      - id: association
        text: '`azurerm_subnet_network_security_group_association` を追加します。指定する引数は `subnet_id` と `network_security_group_id` です。'
      - id: import
        text: |
          新しいリソースは、2 つともインポートが必要です。関連付けは Azure では独立したオブジェクトではなく、サブネットのプロパティにすぎないため、こちらもサブネットの ID でインポートします。次のようなブロックをそれぞれに書き、プランを確認してから apply してください。

          ```hcl
          import {
            to = azurerm_subnet.app
            id = "{{fact.app_id}}"
          }
          ```
      - id: exists
        text: 「Already exists」は、Azure にはオブジェクトがあるのに、このリソースのステートには記録がないという意味です。場所を空けようとして、削除したり名前を変えたりしてはいけません。エラーに出ている ID を使い、`import` ブロックか `terraform import` でインポートしてください。
      - id: association-exists
        text: 今度は、関連付けがすでに存在しています。ずっと前に、インラインブロックがグループを関連付けていたからです。関連付けも、サブネットの ID でインポートしてください。
      - id: in-use
        text: まだ何かが `endpoints` の削除を要求しています。ネットワークの `subnet` の一覧から漏れているか、コードから消した `azurerm_subnet` がステートに残っているかのどちらかです。エラーを避けるためにプライベートエンドポイントを削除してはいけません。
      - id: replacing
        text: このプランは apply しないでください。`# forces replacement` と付いた行を探し、Azure 上の現在の値に合わせましょう。
    checks:
      - id: one-owner
        goal: どのサブネットも管理元がちょうど 1 つである
        message: すべてのサブネットを `azurerm_subnet` リソースとしてステートに入れ、ネットワークから `subnet` ブロックをなくすか、すべてインラインにして独立リソースを残さないか、どちらかにしてください。どちらにもないサブネットは、プランに差分がなくても、誰にも管理されていません。
      - id: group-managed
        goal: '`app` とセキュリティグループの関連付けを Terraform が管理している'
        message: Azure ではグループが関連付けられていますが、ステートにはその記録がありません。`app` を作り直すと、保護されない状態になってしまいます。関連付けを宣言して、インポートしてください。
      - id: still-managed
        goal: ほかのリソースも引き続き管理されている
        message: ネットワーク、セキュリティグループ、プライベートエンドポイントは、ステートに残しておく必要があります。管理対象から外れたものをインポートするか、このステップを巻き戻してください。
      - id: nothing-hidden
        goal: サブネットの変更を無視していない
        message: '`ignore_changes` は競合を見えなくするだけで、解消はしません。以後そのサブネットを編集しても、セキュリティグループの変更でさえ反映されなくなります。この指定は外してください。'
      - id: quiet-plan
        goal: プランに差分がない
        message: プランにまだ処理が残っています。`import` ブロックや `removed` ブロックも、apply するまでは差分として扱われます。
    success: どのサブネットも管理元が 1 つになり、プランの差分もなくなりました。請求書の読み込みは一度も止まっていません。
  - id: grow
    title: 次の変更をリリースする
    body: |
      金曜日の変更も、次の実行までは問題なさそうに見えていました。そこで、保留になっていた変更を使って修正を検証します。名前が `reports`、アドレス範囲が `10.40.3.0/24` のサブネットを、先ほど選んだ書き方で追加してください。`import` ブロックや `removed` ブロックは役目を終えたので、削除してかまいません。

      ```bash run
      terraform apply
      ```

      続いて、金曜日には誰もやらなかったことをしましょう。もう一度プランを実行するのです。次のフラグを付けると、差分がないときだけ終了コードが 0 になるので、パイプラインで自動的に確認できます。

      ```bash run
      terraform plan -detailed-exitcode; echo "exit status $?"
      ```
    hints:
      - id: style
        text: サブネットを独立リソースにした場合は 3 つ目の `azurerm_subnet` を、インラインにした場合は 3 つ目のブロックを追加します。今回は新規作成なので、インポートは不要です。
      - id: mixed
        text: また 2 つの書き方が混在しています。`reports` も、ほかの 2 つと同じ書き方にしてください。
      - id: range
        text: サブネットは `10.40.0.0/16` の中に収まり、ほかのサブネットと重ならない必要があります。アドレス範囲を確認してください。
    checks:
      - id: reports-exists
        goal: Azure に `reports` サブネットがある
        message: 名前が `reports`、アドレス範囲が `10.40.3.0/24` のサブネットを追加して、apply してください。
      - id: reports-managed
        goal: '`reports` を Terraform が管理している'
        message: 3 つのサブネットをすべて独立リソースとしてステートに入れるか、すべてインラインにする必要があります。管理対象から外れたものをインポートしてください。
      - id: one-owner
        goal: どのサブネットも管理元がちょうど 1 つである
        message: すべてのサブネットを `azurerm_subnet` リソースとしてステートに入れ、ネットワークから `subnet` ブロックをなくすか、すべてインラインにして独立リソースを残さないか、どちらかにしてください。どちらにもないサブネットは、プランに差分がなくても、誰にも管理されていません。
      - id: group-managed
        goal: '`app` とセキュリティグループの関連付けを Terraform が管理している'
        message: Azure ではグループが関連付けられていますが、ステートにはその記録がありません。`app` を作り直すと、保護されない状態になってしまいます。関連付けを宣言して、インポートしてください。
      - id: still-managed
        goal: ほかのリソースも引き続き管理されている
        message: ネットワーク、セキュリティグループ、プライベートエンドポイントは、ステートに残しておく必要があります。管理対象から外れたものをインポートするか、このステップを巻き戻してください。
      - id: quiet-plan
        goal: プランに差分がない
        message: プランにまだ処理が残っています。`import` ブロックや `removed` ブロックも、apply するまでは差分として扱われます。
      - id: planned-again
        goal: '`-detailed-exitcode` を付けてプランを実行した'
        message: apply のあとに、`terraform plan -detailed-exitcode` を実行してください。
    success: サブネットを追加でき、その後のプランにも差分はありません。これでまたネットワークを変更できます。
recap:
  text: |
    インラインブロックは、自分が属する一覧の全体を管理しようとするため、同じ一覧を独立リソースと分け合うことはできません。書き方はネットワークごとに統一しましょう。書き方の切り替えで変わるのは管理元であって、インフラではありません。インポートするか管理対象から外すかで対応し、追加・変更・削除が 1 つもないプランになることを確かめます。

    プロバイダーが両方の書き方を用意しているところには、どこにでも同じ落とし穴があります。Azure のセキュリティグループの規則、ルートテーブルのルート、AWS のセキュリティグループのルールなどです。ほかのメッセージと原因の調べ方は、[よくあるエラー（英語）](/articles/common-errors)にまとめてあります。
  commands:
    - command: terraform plan -refresh-only
      purpose: 各リソースがクラウドから読み取る内容を確認する
    - command: terraform import ADDRESS ID
      purpose: 既存のオブジェクトをリソースの管理下に入れる
    - command: terraform state rm ADDRESS
      purpose: オブジェクトを削除せずに管理対象から外す
    - command: terraform plan -detailed-exitcode
      purpose: apply のあと、差分が残っていないことを確認する
    - command: az network vnet subnet list -g GROUP --vnet-name NETWORK
      purpose: Azure 上の実際の状態を確認する
  concepts:
    - name: 管理元は 1 つ
      text: 実際のオブジェクト 1 つにつき、管理するリソースは 1 つです。管理元が 2 つあると、apply のたびに互いの変更を打ち消し合います。
    - name: 更新に隠れた削除
      text: プランの最終行が数えているのはリソースの数です。更新であっても、リソースの中にネストされたものが削除されることがあります。
    - name: 関連付けリソース
      text: 2 つのオブジェクトの結び付きを 1 つ管理するリソースです。Azure では多くの場合、実体はどちらか一方のプロパティです。
    - name: 二次的なエラー
      text: 先に起きたエラーの結果として出ただけのエラーです。2 つ目を真に受ける前に、まず 1 つ目を直しましょう。
reading:
  - url: https://registry.terraform.io/providers/hashicorp/azurerm/4.74.0/docs/resources/virtual_network
    title: azurerm_virtual_network リソース
  - url: https://registry.terraform.io/providers/hashicorp/azurerm/4.74.0/docs/resources/subnet_network_security_group_association
    title: サブネットとセキュリティグループの関連付け
  - url: https://developer.hashicorp.com/terraform/language/import
    title: import ブロック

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
