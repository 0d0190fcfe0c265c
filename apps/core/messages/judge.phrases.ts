/** The expected and the actual of a check. They are terse, and share no grammar with what they quote. */
import { NEGATION } from './negation';
import type { Phrases } from './phrasebook';

export const EXPECTATIONS: Phrases = {
  ...NEGATION,
  'and {expectation}': { ru: 'и {expectation}', ja: 'かつ {expectation}', fr: 'et {expectation}' },
  'or {expectation}': { ru: 'или {expectation}', ja: 'または {expectation}', fr: 'ou {expectation}' },
  "with -var '{vars}': {expectation}": {
    ru: "при -var '{vars}': {expectation}",
    ja: "-var '{vars}' を指定した場合：{expectation}",
    fr: "avec -var '{vars}' : {expectation}",
  },
  'in the workspace {name}: {expectation}': {
    ru: 'в рабочем пространстве {name}: {expectation}',
    ja: 'ワークスペース {name} で：{expectation}',
    fr: 'dans l’espace de travail {name} : {expectation}',
  },
  'in the folder {name}: {expectation}': {
    ru: 'в папке {name}: {expectation}',
    ja: 'フォルダー {name} で：{expectation}',
    fr: 'dans le dossier {name} : {expectation}',
  },
  'your last run of its kind was {run}': {
    ru: 'последним таким запуском был {run}',
    ja: 'この種類で最後に実行したのが {run} である',
    fr: 'votre dernière commande de ce type était {run}',
  },
  '{subject} is {value}': {
    ru: '{subject} = {value}',
    ja: '{subject} が {value} である',
    fr: '{subject} vaut {value}',
  },
  '{subject} includes {value}': {
    ru: '{subject} содержит {value}',
    ja: '{subject} が {value} を含む',
    fr: '{subject} contient {value}',
  },
  '{subject} matches {value}': {
    ru: '{subject} соответствует шаблону {value}',
    ja: '{subject} が {value} に一致する',
    fr: '{subject} correspond à {value}',
  },
  '{subject} is above {value}': {
    ru: '{subject} больше {value}',
    ja: '{subject} が {value} より大きい',
    fr: '{subject} dépasse {value}',
  },
  '{subject} is below {value}': {
    ru: '{subject} меньше {value}',
    ja: '{subject} が {value} より小さい',
    fr: '{subject} est en dessous de {value}',
  },
  '{subject} grants the same as {value}': {
    ru: '{subject} даёт те же права, что и {value}',
    ja: '{subject} が次と同じ権限を与える：{value}',
    fr: '{subject} accorde les mêmes droits que {value}',
  },
  '{subject} exists': { ru: '{subject} существует', ja: '{subject} が存在する', fr: '{subject} existe' },
  '{subject} is absent': {
    ru: '{subject} отсутствует в состоянии',
    ja: '{subject} がステートにない',
    fr: '{subject} ne figure pas dans l’état',
  },
  '{subject} is untainted': {
    ru: '{subject} без пометки tainted',
    ja: '{subject} が tainted でない',
    fr: '{subject} n’a pas la marque tainted',
  },
  '{count} of {subject}': {
    ru: '{subject}: {count} шт.',
    ja: '{subject} が {count} 個',
    fr: '{count} × {subject}',
  },
  '{address} refers to {other}': {
    ru: '{address} ссылается на {other}',
    ja: '{address} が {other} を参照している',
    fr: '{address} fait référence à {other}',
  },
  '{address} ignores changes': {
    ru: '{address} игнорирует изменения',
    ja: '{address} が変更を無視する',
    fr: '{address} ignore des changements',
  },
  '{address} ignores changes to {attribute}': {
    ru: '{address} игнорирует изменения {attribute}',
    ja: '{address} が {attribute} の変更を無視する',
    fr: '{address} ignore les changements de {attribute}',
  },
  '{address} has prevent_destroy = {value}': {
    ru: 'у {address} задано prevent_destroy = {value}',
    ja: '{address} が prevent_destroy = {value} である',
    fr: '{address} a prevent_destroy = {value}',
  },
  '{address} exists after the plan': {
    ru: '{address} существует после применения плана',
    ja: 'プランの適用後に {address} が存在する',
    fr: '{address} existe une fois le plan appliqué',
  },
  '{path} is a plan of the present code': {
    ru: '{path} — план для нынешнего кода',
    ja: '{path} が現在のコードのプランである',
    fr: '{path} est un plan du code actuel',
  },
  '{command} succeeds': {
    ru: '{command} выполняется успешно',
    ja: '{command} が成功する',
    fr: '{command} réussit',
  },
  '{command} fails with {error}': {
    ru: '{command} завершается ошибкой {error}',
    ja: '{command} が {error} で失敗する',
    fr: '{command} échoue avec {error}',
  },
  'some change': { ru: 'есть изменения', ja: '何らかの変更がある', fr: 'au moins un changement' },
};

/** Said both of what is wanted and of what was found. */
export const STATEMENTS: Phrases = {
  'no changes': { ru: 'изменений нет', ja: '変更なし', fr: 'aucun changement' },
  'you ran {run}': {
    ru: 'вы выполнили {run}',
    ja: '{run} を実行した',
    fr: 'vous avez lancé {run}',
  },
  '{subject} is declared': {
    ru: '{subject} есть в коде',
    ja: '{subject} が宣言されている',
    fr: '{subject} figure dans le code',
  },
  '{subject} is present': {
    ru: '{subject} есть в состоянии',
    ja: '{subject} がステートにある',
    fr: '{subject} figure dans l’état',
  },
  '{subject} is tainted': {
    ru: '{subject} с пометкой tainted',
    ja: '{subject} が tainted である',
    fr: '{subject} a la marque tainted',
  },
  '{address}: {actions}': {
    ru: '{address}: {actions}',
    ja: '{address}：{actions}',
    fr: '{address} : {actions}',
  },
};

/** What a check asks of a command, beside its arguments. */
export const RUNS: Phrases = {
  '{command}, without {flags}': {
    ru: '{command} без {flags}',
    ja: '{command}（{flags} なし）',
    fr: '{command} sans {flags}',
  },
};

export const ORDERS: Phrases = {
  '{run}, after your last {other}': {
    ru: '{run} после последнего {other}',
    ja: '最後の {other} のあとに {run}',
    fr: '{run} après votre dernier {other}',
  },
};

export const SUBJECTS: Phrases = {
  'the recorded backend.{name}': {
    ru: 'backend.{name} в записи init',
    ja: 'init が記録した backend.{name}',
    fr: 'backend.{name} tel qu’enregistré par init',
  },
  'the planned {address}.{attribute}': {
    ru: '{address}.{attribute} в плане',
    ja: 'プラン上の {address}.{attribute}',
    fr: '{address}.{attribute} dans le plan',
  },
  'the planned output {name}': {
    ru: 'выходное значение {name} в плане',
    ja: 'プラン上の出力値 {name}',
    fr: 'la sortie {name} dans le plan',
  },
  'the output {name}': { ru: 'выходное значение {name}', ja: '出力値 {name}', fr: 'la sortie {name}' },
  'the state’s {property}': {
    ru: '{property} состояния',
    ja: 'ステートの {property}',
    fr: 'le champ {property} de l’état',
  },
  'the answer to {command}': {
    ru: 'ответ на {command}',
    ja: '{command} の応答',
    fr: 'la réponse à {command}',
  },
  'the value in {path}': { ru: 'значение в {path}', ja: '{path} 内の値', fr: 'la valeur dans {path}' },
  'a resource with the id {id}': {
    ru: 'ресурс с id {id}',
    ja: 'ID が {id} のリソース',
    fr: 'une ressource d’identifiant {id}',
  },
  '{address} with the id {id}': {
    ru: '{address} с id {id}',
    ja: 'ID が {id} の {address}',
    fr: '{address} d’identifiant {id}',
  },
  '{attribute} of {subject}': {
    ru: '{attribute} ({subject})',
    ja: '{subject} の {attribute}',
    fr: '{attribute} ({subject})',
  },
};

export const ACTIONS: Phrases = {
  create: { ru: 'создание', ja: '作成', fr: 'création' },
  update: { ru: 'изменение', ja: '更新', fr: 'modification' },
  replace: { ru: 'замена', ja: '置き換え', fr: 'remplacement' },
  delete: { ru: 'удаление', ja: '削除', fr: 'suppression' },
  read: { ru: 'чтение', ja: '読み取り', fr: 'lecture' },
  import: { ru: 'импорт', ja: 'インポート', fr: 'import' },
  move: { ru: 'перенос', ja: '移動', fr: 'déplacement' },
  forget: { ru: 'исключение из состояния', ja: 'ステートから除外', fr: 'retrait de l’état' },
  'no-op': { ru: 'без изменений', ja: '変更なし', fr: 'aucun changement' },
};

export const COUNTS: Phrases = {
  '{count} to add': { ru: 'добавить: {count}', ja: '追加 {count} 件', fr: '{count} à ajouter' },
  '{count} to change': { ru: 'изменить: {count}', ja: '変更 {count} 件', fr: '{count} à modifier' },
  '{count} to destroy': { ru: 'удалить: {count}', ja: '削除 {count} 件', fr: '{count} à détruire' },
  '{count} to import': {
    ru: 'импортировать: {count}',
    ja: 'インポート {count} 件',
    fr: '{count} à importer',
  },
  '{count} to move': { ru: 'перенести: {count}', ja: '移動 {count} 件', fr: '{count} à déplacer' },
  '{count} to forget': {
    ru: 'исключить из состояния: {count}',
    ja: 'ステートから除外 {count} 件',
    fr: '{count} à retirer de l’état',
  },
};
