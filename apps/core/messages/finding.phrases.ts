/** What a check found. */
import type { Phrases } from './phrasebook';

export const FINDINGS: Phrases = {
  '{subject} is not declared': {
    ru: '{subject} нет в коде',
    ja: '{subject} が宣言されていない',
    fr: '{subject} ne figure pas dans le code',
  },
  'it refers to {others}': {
    ru: 'ссылается на {others}',
    ja: '{others} を参照している',
    fr: 'fait référence à {others}',
  },
  'it refers to nothing': {
    ru: 'ни на что не ссылается',
    ja: '何も参照していない',
    fr: 'ne fait référence à rien',
  },
  'ignore_changes: none': {
    ru: 'ignore_changes: нет',
    ja: 'ignore_changes：なし',
    fr: 'ignore_changes : aucun',
  },
  'there is no {name} block': {
    ru: 'блока {name} нет',
    ja: '{name} ブロックがない',
    fr: 'il n’y a pas de bloc {name}',
  },
  'it is not in the code': { ru: 'нет в коде', ja: 'コードにない', fr: 'ne figure pas dans le code' },
  'it is not in the plan': { ru: 'нет в плане', ja: 'プランにない', fr: 'ne figure pas dans le plan' },
  'your last was: {command}': {
    ru: 'последней была команда {command}',
    ja: '最後に実行したのは {command}',
    fr: 'votre dernière commande : {command}',
  },
  'you have not run {program}': {
    ru: 'вы не запускали {program}',
    ja: '{program} をまだ実行していない',
    fr: 'vous n’avez pas lancé {program}',
  },
  'it succeeds': { ru: 'выполняется успешно', ja: '成功する', fr: 'la commande réussit' },
  'it fails': { ru: 'завершается ошибкой', ja: '失敗する', fr: 'la commande échoue' },
  'it exists': { ru: 'существует', ja: '存在する', fr: 'existe' },
  'it was saved by a plan that failed': {
    ru: 'файл сохранён планом, который завершился ошибкой',
    ja: '失敗したプランから保存されたもの',
    fr: 'le fichier vient d’un plan qui a échoué',
  },
  'it is not a plan file; write one with -out, not with >': {
    ru: 'это не файл плана; сохраните план через -out, а не через >',
    ja: 'プランファイルではない（> ではなく -out で保存してください）',
    fr: 'ce n’est pas un fichier de plan ; créez-le avec -out, et non avec >',
  },
  'the code has changed since it was saved': {
    ru: 'код изменился после сохранения плана',
    ja: '保存後にコードが変更されている',
    fr: 'le code a changé depuis l’enregistrement du plan',
  },
};

/** What stands in the place of a value. */
export const ABSENCES: Phrases = {
  'no answer yet': { ru: 'ответа пока нет', ja: 'まだ回答がありません', fr: 'pas encore de réponse' },
  'it has no such value': { ru: 'такого значения нет', ja: 'その値がない', fr: 'cette valeur n’existe pas' },
  'it is known only after apply': {
    ru: 'станет известно только после apply',
    ja: 'apply するまでわからない',
    fr: 'valeur connue seulement après apply',
  },
  'it is not in the state': { ru: 'нет в состоянии', ja: 'ステートにない', fr: 'ne figure pas dans l’état' },
  'init has recorded no backend': {
    ru: 'init не записал никакого бэкенда',
    ja: 'init が記録したバックエンドがない',
    fr: 'init n’a enregistré aucun backend',
  },
  'there is no state': { ru: 'состояния нет', ja: 'ステートがない', fr: 'il n’y a pas d’état' },
  'there is no such output': {
    ru: 'такого выходного значения нет',
    ja: 'その出力値がない',
    fr: 'cette sortie n’existe pas',
  },
  'there is no such file': {
    ru: 'такого файла нет',
    ja: 'そのファイルがない',
    fr: 'ce fichier n’existe pas',
  },
  'it is not a file': { ru: 'это не файл', ja: 'ファイルではない', fr: 'ce n’est pas un fichier' },
  'it is larger than {count} MB': {
    ru: 'файл больше {count} МБ',
    ja: '{count} MB を超えている',
    fr: 'le fichier dépasse {count} Mo',
  },
  'it leads outside your home folder and /tmp': {
    ru: 'путь ведёт за пределы домашней папки и /tmp',
    ja: 'ホームフォルダーと /tmp の外を指している',
    fr: 'le chemin sort de votre dossier personnel et de /tmp',
  },
  'its permissions do not let it be read': {
    ru: 'права доступа не позволяют прочитать файл',
    ja: '読み取り権限がない',
    fr: 'ses permissions en interdisent la lecture',
  },
  'it cannot be read that way: {error}': {
    ru: 'так прочитать не удаётся: {error}',
    ja: 'その形式では読み取れない：{error}',
    fr: 'lecture impossible sous cette forme : {error}',
  },
};
