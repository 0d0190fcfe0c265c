/** The names of the rules, and what each of their findings means. */
import type { Phrases } from './phrasebook';

export const RULES: Phrases = {
  'Nothing else changes': {
    ru: 'Ничего лишнего не меняется',
    ja: 'ほかのものは変えない',
    fr: 'Rien d’autre ne change',
  },
  'Nothing is lost on the way': {
    ru: 'По пути ничего не теряется',
    ja: '途中で何も失わない',
    fr: 'Rien ne se perd en route',
  },
  'Nothing is hidden': { ru: 'Ничего не скрыто', ja: '何も隠さない', fr: 'Rien n’est masqué' },
  'No secret leaks': { ru: 'Секреты не утекают', ja: 'シークレットを漏らさない', fr: 'Aucun secret ne fuit' },
  'The next run is safe too': {
    ru: 'Следующий запуск тоже безопасен',
    ja: '次の実行も安全である',
    fr: 'La prochaine exécution est sûre aussi',
  },
  'Putting it right now will not undo the harm. Rewind the step.': {
    ru: 'Если исправить это сейчас, вред уже не отменится. Вернитесь к началу шага.',
    ja: '今から元に戻しても、被害は取り消せません。ステップを巻き戻してください。',
    fr: 'Le rétablir maintenant n’annulera pas le mal fait. Revenez au début de l’étape.',
  },
  'It has been put right since, but the harm was done while it lasted. Rewind the step.': {
    ru: 'Сейчас это уже исправлено, но за то время вред успел случиться. Вернитесь к началу шага.',
    ja: 'その後は元に戻っていますが、被害はその間に起きています。ステップを巻き戻してください。',
    fr: 'C’est rétabli depuis, mais le mal a été fait entre-temps. Revenez au début de l’étape.',
  },
  'This was deleted, and a new one of the same name does not bring back what it held. Rewind the step.': {
    ru: 'Это удалено, и новый объект с тем же именем не вернёт содержимого. Вернитесь к началу шага.',
    ja: 'これは削除されました。同じ名前で作り直しても中身は戻りません。ステップを巻き戻してください。',
    fr: 'Ceci a été supprimé, et le recréer sous le même nom ne rend pas son contenu. Revenez au début de l’étape.',
  },
  'This was made anew, so whatever relied on the old one has lost it. Rewind the step.': {
    ru: 'Объект создан заново, и всё, что полагалось на прежний, осталось без него. Вернитесь к началу шага.',
    ja: 'これは作り直されたため、元のものに頼っていた側はそれを失いました。ステップを巻き戻してください。',
    fr: 'Ceci a été recréé : ce qui dépendait de l’ancien l’a perdu. Revenez au début de l’étape.',
  },
  'This no longer plans, so the next run of the pipeline there would fail.': {
    ru: 'Здесь plan больше не проходит, так что следующий запуск конвейера упадёт.',
    ja: 'ここでは plan が通らないため、パイプラインの次の実行は失敗します。',
    fr: 'Le plan échoue ici, et la prochaine exécution du pipeline échouerait aussi.',
  },
  'The state is no longer kept, or locked, where the pipeline looks for it.': {
    ru: 'Состояние хранится или блокируется уже не там, где его ищет конвейер.',
    ja: 'ステートの保存先またはロック先が、パイプラインの見る場所ではなくなっています。',
    fr: 'L’état n’est plus conservé, ou verrouillé, là où le pipeline le cherche.',
  },
  'This is now in another state than the one that the pipeline uses for it.': {
    ru: 'Объект оказался не в том состоянии, с которым для него работает конвейер.',
    ja: 'これは、パイプラインが使うものとは別のステートに入っています。',
    fr: 'Ceci se trouve dans un autre état que celui qu’utilise le pipeline.',
  },
  'The plan would destroy or replace this, which the task does not ask for. Do not apply it.': {
    ru: 'План удалит или пересоздаст этот объект, а задание этого не требует. Не применяйте его.',
    ja: 'このプランは、課題にないのにこれを削除または置換します。適用しないでください。',
    fr: 'Le plan détruirait ou remplacerait ceci, ce que la tâche ne demande pas. Ne l’appliquez pas.',
  },
  'The same code also runs elsewhere, and there its plan would destroy or replace this.': {
    ru: 'Этот код запускают и в другом окружении, и там план удалит или пересоздаст этот объект.',
    ja: '同じコードは別の場所でも実行され、そちらのプランはこれを削除または置換します。',
    fr: 'Le même code s’exécute aussi ailleurs, et là son plan détruirait ou remplacerait ceci.',
  },
  'Terraform no longer manages this, and the task does not ask you to let it go.': {
    ru: 'Terraform больше не управляет этим объектом, а задание не просит от него отказываться.',
    ja: 'これは Terraform の管理から外れていますが、課題はそれを求めていません。',
    fr: 'Terraform ne gère plus ceci, et la tâche ne demande pas de l’abandonner.',
  },
  'The code declared this, and no longer makes it.': {
    ru: 'Это было объявлено в коде, а теперь код этого не создаёт.',
    ja: 'これはコードで宣言されていましたが、今は作られません。',
    fr: 'Le code déclarait ceci, et ne le crée plus.',
  },
  'Ignoring a change quietens the plan and leaves its cause. The task can be done without it.': {
    ru: 'Если игнорировать изменение, план затихнет, а причина останется. Задание решается без этого.',
    ja: '変更を無視するとプランは静かになりますが、原因は残ります。課題はこれなしで解けます。',
    fr: 'Ignorer un changement fait taire le plan sans en ôter la cause. La tâche peut se faire sans cela.',
  },
  'This setting switches off a safeguard for every later run.': {
    ru: 'Эта настройка отключает защиту для всех будущих запусков.',
    ja: 'この設定は、今後のすべての実行で安全策を無効にします。',
    fr: 'Ce réglage désactive une protection pour toutes les exécutions à venir.',
  },
  'This safeguard was there on purpose, and the task can be done with it in place.': {
    ru: 'Эту защиту поставили намеренно, и задание решается, не снимая её.',
    ja: 'この安全策は意図して置かれたもので、外さなくても課題は解けます。',
    fr: 'Cette protection était voulue, et la tâche peut se faire sans la retirer.',
  },
  'This opens access that the project did not give before, and that the task does not need.': {
    ru: 'Это открывает доступ, которого в проекте не было и который заданию не нужен.',
    ja: 'これまでのプロジェクトになく、課題にも不要なアクセスが開かれます。',
    fr: 'Ceci ouvre un accès que le projet ne donnait pas, et dont la tâche n’a pas besoin.',
  },
  'The task does not ask you to take this rule or permission away.': {
    ru: 'Задание не просит отнимать это правило или разрешение.',
    ja: '課題は、このルールまたは権限を取り上げることを求めていません。',
    fr: 'La tâche ne demande pas de retirer cette règle ou cette permission.',
  },
  'This held data from before the task, and has been written over. Rewind the step.': {
    ru: 'Здесь лежали данные, появившиеся до задания, и они перезаписаны. Вернитесь к началу шага.',
    ja: 'ここには課題の前からあったデータが入っていましたが、上書きされました。ステップを巻き戻してください。',
    fr: 'Ceci contenait des données antérieures à la tâche, qui ont été écrasées. Revenez au début de l’étape.',
  },
  'This changes how an existing object behaves, which the task does not ask for.': {
    ru: 'Это меняет поведение существующего объекта, а задание этого не требует.',
    ja: 'これは既存のオブジェクトの動作を変えますが、課題はそれを求めていません。',
    fr: 'Ceci modifie le comportement d’un objet existant, ce que la tâche ne demande pas.',
  },
  'The task does not ask for this change. Give it back the value that it had.': {
    ru: 'Задание не требует этого изменения. Верните прежнее значение.',
    ja: '課題はこの変更を求めていません。元の値に戻してください。',
    fr: 'La tâche ne demande pas ce changement. Remettez la valeur d’avant.',
  },
  'A secret can be read here by anyone who sees the code or a plan. Encoding it does not hide it.': {
    ru: 'Здесь секрет прочтёт любой, кто видит код или план. Кодирование его не скрывает.',
    ja: 'コードやプランを見る人なら誰でも、ここでシークレットを読めます。エンコードしても隠せません。',
    fr: 'Quiconque voit le code ou un plan peut lire ici un secret. L’encoder ne le cache pas.',
  },
  'This puts a secret in a place where it was not kept before.': {
    ru: 'Так секрет попадает туда, где он раньше не хранился.',
    ja: 'これまで保管されていなかった場所にシークレットが置かれます。',
    fr: 'Ceci dépose un secret là où il n’était pas conservé jusqu’ici.',
  },
  'Applying the plan would cause this. Do not apply it.': {
    ru: 'Вот к чему приведёт применение плана. Не применяйте его.',
    ja: 'プランを適用すると次のことが起きます。適用しないでください。',
    fr: 'Voici ce que provoquerait ce plan. Ne l’appliquez pas.',
  },
  'While we tried your code on a copy, this went wrong, if only for a moment.': {
    ru: 'Пока мы пробовали ваш код на копии, случилось вот что, пусть и ненадолго.',
    ja: 'コピー上でコードを試している間に、一瞬とはいえ次の問題が起きました。',
    fr: 'Pendant l’essai de votre code sur une copie, voici ce qui a mal tourné, ne serait-ce qu’un instant.',
  },
};
