# yaml-language-server: $schema=../../docs/translation.schema.json
title: Un seul propriétaire par sous-réseau Azure
summary: Le premier apply est passé, le second tente de supprimer un sous-réseau en service. Trouvez les deux ressources qui se le disputent, et mettez fin au conflit sans rien perdre.
topic: dérive
story: |
  Vendredi, un collègue a ouvert au réseau des commandes un accès privé aux factures : un nouveau
  sous-réseau, avec un point de terminaison privé. L’apply est passé, et le service a lu ses factures
  par ce chemin tout le week-end.

  Lundi, le pipeline a de nouveau tourné, sur le même code, et il a échoué. Azure répond qu’on lui a
  demandé de **supprimer** le nouveau sous-réseau. Personne n’a écrit cela, le plan annonce
  `0 to destroy`, et tant que ce n’est pas réglé, aucune modification du réseau ne peut être livrée.

  Ici, Terraform et le provider azurerm sont les vrais. Azure est remplacé par une petite doublure qui
  suit ses règles en matière de réseau, et `az` est une imitation de la CLI Azure, en lecture seule.
guards:
  - id: endpoint-survives
    goal: Le point de terminaison privé et son interface restent en service
    message: Le point de terminaison privé a été détruit, et son interface avec lui. En production, le service viendrait de perdre l’accès à ses factures. Un nouveau point de terminaison risque de recevoir une autre adresse, et l’équipe finance devra peut-être l’approuver à nouveau.
  - id: subnets-survive
    goal: Les deux sous-réseaux restent tels quels
    message: Un sous-réseau a été supprimé, ou a changé de plage. Azure le permet tant que le sous-réseau est vide, mais en production, ses attributions de rôles disparaissent avec lui, et sa plage figure dans les pare-feu d’autres équipes.
  - id: storage-reachable
    goal: '`endpoints` garde son point de terminaison de service'
    message: '`endpoints` a perdu son point de terminaison de service `Microsoft.Storage`. En production, tous les comptes de stockage qui n’admettent que ce sous-réseau le refuseraient désormais. Revenez au début de l’étape, et gardez `service_endpoints`.'
  - id: app-protected
    goal: '`app` garde son groupe de sécurité'
    message: '`app` n’est plus protégé par `nsg-app` et sa règle. En production, les workers de facturation démarreraient cette nuit exposés à tout le réseau. Revenez au début de l’étape, et laissez-lui son groupe.'
steps:
  - id: reproduce
    title: Reproduire l’échec
    body: |
      Le projet est tel que l’apply de vendredi l’a laissé. Lancez un plan et, sans vous arrêter à la
      dernière ligne, regardez ce qui se passe *à l’intérieur* de la seule ressource modifiée :

      ```bash run
      terraform plan
      ```

      En production, vous en resteriez là. Dans un bac à sable, vous pouvez vous permettre de voir ce qu’a
      vu le pipeline. Appliquez donc, et tapez `yes` :

      ```bash run
      terraform apply
      ```

      Vous obtenez deux erreurs. L’une est la réponse d’Azure à une requête, l’autre n’en est que la
      conséquence. Saurez-vous les distinguer ?
    hints:
      - id: whose
        text: Une réponse d’Azure comporte un statut HTTP et un code d’erreur. C’est le cas d’une seule des deux.
      - id: identity
        text: 'La dernière erreur prétend que la mise à jour s’est déroulée sans erreur (« no errors »). Remontez de quelques lignes : est-ce bien vrai ?'
    checks:
      - id: applied
        goal: Vous avez lancé un apply
        message: Lancez `terraform apply`, tapez `yes` et lisez les deux erreurs.
      - id: cause
        goal: Vous avez repéré l’erreur qui compte
        message: Cherchez l’erreur qui porte un statut et un code renvoyés par Azure.
        question:
          prompt: Qu’est-ce qui a arrêté l’apply ?
          choices:
            - id: identity
              text: Un bug du provider, qui a perdu l’identité du réseau
              feedback: C’est ce que dit le message, mais à ce stade la mise à jour avait déjà échoué. Lisez l’erreur du dessus.
            - id: in-use
              text: Azure a refusé une mise à jour du réseau qui aurait supprimé un sous-réseau en service
            - id: destroy
              text: Terraform a tenté de détruire `azurerm_subnet.endpoints`
              feedback: Le plan annonce `0 to destroy`. Regardez quelle ressource l’erreur cite après `with`.
    success: |
      La cause, c’est `InUseSubnetCannotBeDeleted`. Azure a refusé la requête en bloc : rien n’a donc
      changé.

      `Missing Resource Identity After Update` n’en est que l’écho. Le provider enregistre l’identité d’une
      ressource quand il la relit après une mise à jour. Celle-ci a échoué avant, et un contrôle ultérieur
      du provider signale ce manque comme si tout s’était bien passé. Rien à voir avec les identités
      managées ni avec vos identifiants : cette erreur disparaîtra avec la première.
  - id: owners
    title: Trouver les deux propriétaires
    body: |
      Pourquoi une mise à jour du *réseau* supprimerait-elle un sous-réseau ? Comparez trois points de vue.
      Voici ce qui existe dans Azure :

      ```bash run
      az network vnet subnet list -g rg-orders --vnet-name vnet-orders -o table --query '[].{name: name, range: addressPrefix, interfaces: length(ipConfigurations)}'
      ```

      Voici comment un rafraîchissement modifie les sous-réseaux dans l’état de la ressource *réseau*. `app`
      apparaît à la fois en `-` et en `+`, car dans un ensemble (set), un élément ne peut être remplacé
      qu’en entier. Cherchez le nom qui n’y était pas :

      ```bash run
      terraform plan -refresh-only -no-color | grep --color=never -E 'network.main has|[-+] name'
      ```

      Et voici où le code déclare des sous-réseaux :

      ```bash run
      grep -n -A1 'subnet[" ]' *.tf
      ```

      Azure ne connaît qu’une sorte de sous-réseau, mais le provider offre deux façons de l’écrire :

      | Dans azurerm 4.x | Inline : un bloc `subnet` | Autonome : `azurerm_subnet` |
      | --- | --- | --- |
      | Gère | **Toute la liste** des sous-réseaux du réseau | Un seul sous-réseau |
      | Un sous-réseau qui n’y est pas déclaré | Est supprimé au prochain apply | Reste intact |
      | Groupe de sécurité | `security_group` | `azurerm_subnet_network_security_group_association` |
      | Table de routage | `route_table_id` | `azurerm_subnet_route_table_association` |
      | Points de terminaison de service et délégation | Oui | Oui |
      | Son identifiant | À extraire de l’ensemble `subnet` du réseau | `azurerm_subnet.NAME.id` |
      | Dans un plan, son retrait est | Une mise à jour du réseau | Une destruction |
      | Peut être ajouté depuis un autre module | Non | Oui |

      :::aside[Pourquoi l’apply de vendredi est-il passé ?]
      Au moment de ce plan-là, le nouveau sous-réseau n’existait pas : le réseau n’avait rien à redire.
      C’est le rafraîchissement suivant qui l’a découvert. Un apply sans erreur prouve moins qu’un plan vide
      *après* cet apply.
      :::
    hints:
      - id: count
        text: Combien de sous-réseaux le réseau compte-t-il après un rafraîchissement ? Et combien son bloc en déclare-t-il dans `network.tf` ?
      - id: first-row
        text: Un rafraîchissement charge dans l’ensemble `subnet` du réseau tous les sous-réseaux existants, peu importe qui les a créés. Relisez maintenant les deux premières lignes du tableau.
    checks:
      - id: asked-azure
        goal: Vous avez demandé les sous-réseaux à Azure
        message: Listez les sous-réseaux avec `az network vnet subnet list`.
      - id: why
        goal: Vous avez expliqué la suppression
        message: Comparez les sous-réseaux qu’un rafraîchissement trouve pour le réseau à ceux de son bloc.
        question:
          prompt: Pourquoi la mise à jour du réseau omet-elle `endpoints` ?
          choices:
            - id: order
              text: Il manque un `depends_on`, si bien que les deux ressources sont traitées dans le mauvais ordre
              feedback: Le sous-réseau fait déjà référence au réseau. Quel que soit l’ordre, ils resteraient en désaccord.
            - id: portal
              text: Quelqu’un a modifié le sous-réseau en dehors de Terraform
              feedback: Le plan ne prévoit aucun changement pour `azurerm_subnet.endpoints`, qui est conforme à son code.
            - id: whole-list
              text: Un seul bloc inline suffit à rendre le réseau propriétaire de tous les sous-réseaux, et il ne déclare que `app`
    success: '`endpoints` a deux ressources pour propriétaires : pour l’une il doit exister, pour l’autre non. Il ne doit son salut qu’à l’interface qu’il contient. S’il était vide, un apply le supprimerait et le suivant le recréerait.'
  - id: fix
    title: Ne garder qu’un propriétaire
    body: |
      Rendez les deux sous-réseaux autonomes. `app` doit rester derrière son groupe de sécurité, et le tout
      doit être géré par Terraform. Côté Azure, tout est déjà en ordre : une bonne correction n’y change
      **rien**. Elle change seulement quelle ressource est responsable de quoi.

      1. Dans `network.tf`, transformez le bloc inline en `azurerm_subnet`.
      2. Cette ressource n’a pas de `security_group`. Le tableau de l’étape précédente indique ce qui en
         tient lieu.
      3. Lancez un plan. Terraform proposera de créer des objets déjà présents dans Azure. Comment lui dire
         qu’ils existent ?

      Vous aurez besoin de l’identifiant du sous-réseau :

      ```bash run
      az network vnet subnet show -g rg-orders --vnet-name vnet-orders -n app --query id -o tsv
      ```

      Vous aurez terminé quand le plan sera vide. N’appliquez un plan que s’il annonce
      `0 to add, 0 to change, 0 to destroy`.

      :::aside[Retirer le bloc va-t-il supprimer le sous-réseau ?]
      Non. Sans aucun bloc `subnet`, le réseau ne touche pas à ses sous-réseaux. En revanche, `subnet = []`
      est une liste vide, qui demande à Azure de les supprimer tous.
      :::

      :::aside[Et si les deux étaient inline ?]
      C’est possible, et accepté aussi tant que rien n’est perdu. Donnez à `endpoints` un bloc avec tous ses
      réglages, faites pointer le point de terminaison privé sur le même identifiant, et faites *oublier*
      `azurerm_subnet.endpoints` à Terraform sans le détruire, avec un bloc `removed` ou
      `terraform state rm`. En contrepartie, tous les futurs sous-réseaux devront être écrits dans cette
      seule ressource.
      :::
    hints:
      - id: subnet
        text: Écrivez `azurerm_subnet.app` sur le modèle de `azurerm_subnet.endpoints`, avec le nom et la plage du bloc inline, sans point de terminaison de service. Supprimez ensuite le bloc inline.
      - id: association
        text: Ajoutez une ressource `azurerm_subnet_network_security_group_association`. Elle prend un `subnet_id` et un `network_security_group_id`.
      - id: import
        text: |
          Les deux nouvelles ressources doivent être importées. Dans Azure, l’association n’est pas un objet à
          part entière, mais une simple propriété du sous-réseau : elle s’importe donc elle aussi avec
          l’identifiant de celui-ci. Écrivez pour chacune un bloc de ce genre, puis lancez un plan et
          appliquez :

          ```hcl
          import {
            to = azurerm_subnet.app
            id = "{{fact.app_id}}"
          }
          ```
      - id: exists
        text: « Already exists » signifie que l’objet existe dans Azure, mais pas dans l’état de cette ressource. N’allez pas le supprimer ou le renommer pour faire de la place. Importez-le, avec un bloc `import` ou `terraform import`, en reprenant l’identifiant cité dans l’erreur.
      - id: association-exists
        text: 'Cette fois, c’est l’association qui existe déjà : le bloc inline a rattaché le groupe il y a longtemps. Importez-la aussi, avec l’identifiant du sous-réseau.'
      - id: in-use
        text: 'Quelque chose demande encore la suppression de `endpoints` : soit une liste `subnet` du réseau où il ne figure pas, soit un `azurerm_subnet` retiré du code mais pas de l’état. Ne supprimez pas le point de terminaison privé pour passer outre.'
      - id: replacing
        text: N’appliquez pas ce plan. Trouvez la ligne marquée `# forces replacement`, et donnez-lui la valeur qu’elle a actuellement dans Azure.
    checks:
      - id: one-owner
        goal: Chaque sous-réseau a un propriétaire et un seul
        message: Soit tous les sous-réseaux sont des ressources `azurerm_subnet` présentes dans l’état et le réseau n’a aucun bloc `subnet`, soit tous sont inline et il ne reste aucune ressource autonome. Un sous-réseau qui ne figure ni d’un côté ni de l’autre n’est géré par personne, même si le plan est vide.
      - id: group-managed
        goal: Terraform gère le lien entre `app` et son groupe de sécurité
        message: 'Le groupe est rattaché dans Azure, mais rien ne le dit dans l’état : si `app` était recréé, il le serait sans protection. Déclarez l’association et importez-la.'
      - id: still-managed
        goal: Le reste est toujours géré
        message: Le réseau, le groupe de sécurité et le point de terminaison privé doivent rester dans l’état. Importez ce qui a été oublié, ou revenez au début de l’étape.
      - id: nothing-hidden
        goal: Aucune modification des sous-réseaux n’est ignorée
        message: '`ignore_changes` fait taire le conflit sans le résoudre. Toute modification ultérieure de ce sous-réseau, même de son groupe de sécurité, resterait sans effet. Retirez-le.'
      - id: quiet-plan
        goal: Le plan est vide
        message: Le plan prévoit encore quelque chose. Un bloc `import` ou `removed` compte tant qu’il n’est pas appliqué.
    success: Chaque sous-réseau a un seul propriétaire, le plan est vide, et l’accès aux factures n’a jamais été coupé.
  - id: grow
    title: Livrer la modification suivante
    body: |
      La modification de vendredi avait l’air correcte elle aussi, jusqu’à l’exécution suivante. Mettez donc
      votre correction à l’épreuve avec la modification en attente : un sous-réseau nommé `reports`, de
      plage `10.40.3.0/24`. Écrivez-le dans le style que vous avez choisi. Les éventuels blocs `import` ou
      `removed` ont rempli leur rôle, vous pouvez les retirer.

      ```bash run
      terraform apply
      ```

      Faites ensuite ce que personne n’a fait vendredi : relancez un plan. Avec cette option, le code de
      sortie ne vaut 0 que s’il n’y a rien à faire, ce qui permet à un pipeline de le vérifier pour vous :

      ```bash run
      terraform plan -detailed-exitcode; echo "exit status $?"
      ```
    hints:
      - id: style
        text: 'Si vos sous-réseaux sont autonomes, ajoutez un troisième `azurerm_subnet`. S’ils sont inline, ajoutez un troisième bloc. Celui-ci est nouveau : il n’y a rien à importer.'
      - id: mixed
        text: Les deux styles sont de nouveau mélangés. Écrivez `reports` de la même façon que les deux autres.
      - id: range
        text: Un sous-réseau doit être compris dans `10.40.0.0/16` et n’en chevaucher aucun autre. Vérifiez la plage.
    checks:
      - id: reports-exists
        goal: Le sous-réseau `reports` existe dans Azure
        message: Ajoutez un sous-réseau nommé `reports`, de plage `10.40.3.0/24`, et appliquez.
      - id: reports-managed
        goal: Terraform gère `reports`
        message: Les trois sous-réseaux doivent être tous des ressources autonomes dans l’état, ou tous inline. Importez ce qui a été oublié.
      - id: one-owner
        goal: Chaque sous-réseau a un propriétaire et un seul
        message: Soit tous les sous-réseaux sont des ressources `azurerm_subnet` présentes dans l’état et le réseau n’a aucun bloc `subnet`, soit tous sont inline et il ne reste aucune ressource autonome. Un sous-réseau qui ne figure ni d’un côté ni de l’autre n’est géré par personne, même si le plan est vide.
      - id: group-managed
        goal: Terraform gère le lien entre `app` et son groupe de sécurité
        message: 'Le groupe est rattaché dans Azure, mais rien ne le dit dans l’état : si `app` était recréé, il le serait sans protection. Déclarez l’association et importez-la.'
      - id: still-managed
        goal: Le reste est toujours géré
        message: Le réseau, le groupe de sécurité et le point de terminaison privé doivent rester dans l’état. Importez ce qui a été oublié, ou revenez au début de l’étape.
      - id: quiet-plan
        goal: Le plan est vide
        message: Le plan prévoit encore quelque chose. Un bloc `import` ou `removed` compte tant qu’il n’est pas appliqué.
      - id: planned-again
        goal: Vous avez lancé un plan avec `-detailed-exitcode`
        message: Après l’apply, lancez `terraform plan -detailed-exitcode`.
    success: Un nouveau sous-réseau, suivi d’un plan vide. Le réseau peut de nouveau évoluer.
recap:
  text: |
    Un bloc inline s’approprie toute la liste dont il fait partie : il ne peut donc pas la partager avec
    des ressources autonomes. Choisissez un seul style par réseau. Changer de style, c’est changer de
    propriétaire, pas d’infrastructure : importez ou faites oublier, et attendez-vous à un plan qui
    n’ajoute, ne modifie et ne détruit rien.

    Le même piège vous guette partout où un provider propose les deux styles : règles d’un groupe de
    sécurité Azure, routes d’une table de routage, règles d’un groupe de sécurité AWS. L’article [Erreurs
    courantes](/articles/common-errors) (en anglais) recense d’autres messages et indique où en chercher
    la cause.
  commands:
    - command: terraform plan -refresh-only
      purpose: Voir ce que chaque ressource trouve en lisant le cloud
    - command: terraform import ADDRESS ID
      purpose: Confier un objet existant à une ressource
    - command: terraform state rm ADDRESS
      purpose: Cesser de gérer un objet sans le détruire
    - command: terraform plan -detailed-exitcode
      purpose: Après un apply, vérifier qu’il ne reste rien à faire
    - command: az network vnet subnet list -g GROUP --vnet-name NETWORK
      purpose: Voir ce qui existe vraiment dans Azure
  concepts:
    - name: Propriétaire unique
      text: Chaque objet réel appartient à une seule ressource. Avec deux propriétaires, chacun défait le travail de l’autre à chaque apply.
    - name: Suppression au sein d’une mise à jour
      text: La dernière ligne d’un plan compte des ressources. Une mise à jour peut très bien supprimer ce qui est imbriqué dans l’une d’elles.
    - name: Ressource d’association
      text: Une ressource qui gère un lien entre deux objets. Dans Azure, ce lien est souvent une propriété de l’un des deux.
    - name: Erreur en cascade
      text: Une erreur qui ne fait que découler d’une précédente. Corrigez la première avant de croire la seconde.
reading:
  - url: https://registry.terraform.io/providers/hashicorp/azurerm/4.74.0/docs/resources/virtual_network
    title: La ressource azurerm_virtual_network (en anglais)
  - url: https://registry.terraform.io/providers/hashicorp/azurerm/4.74.0/docs/resources/subnet_network_security_group_association
    title: L’association entre sous-réseau et groupe de sécurité (en anglais)
  - url: https://developer.hashicorp.com/terraform/language/import
    title: Les blocs import (en anglais)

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
