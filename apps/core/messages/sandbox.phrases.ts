import type { Phrases } from './phrasebook';

export const STAGES: Phrases = {
  'Getting the sandbox images ready': {
    ru: 'Готовим образы песочницы',
    ja: 'サンドボックスのイメージを準備しています',
    fr: 'Préparation des images du bac à sable',
  },
  'Starting the sandbox': {
    ru: 'Запускаем песочницу',
    ja: 'サンドボックスを起動しています',
    fr: 'Démarrage du bac à sable',
  },
  'Setting the lesson up, which happens only once': {
    ru: 'Готовим урок: это нужно только один раз',
    ja: 'レッスンを準備しています（初回のみ）',
    fr: 'Préparation de la leçon, qui n’a lieu qu’une fois',
  },
  'Rebuilding the step': {
    ru: 'Воссоздаём шаг',
    ja: 'ステップを再構築しています',
    fr: 'Reconstruction de l’étape',
  },
  'Saving your work': {
    ru: 'Сохраняем вашу работу',
    ja: '作業を保存しています',
    fr: 'Enregistrement de votre travail',
  },
  'Checking your work': {
    ru: 'Проверяем вашу работу',
    ja: '作業をチェックしています',
    fr: 'Vérification de votre travail',
  },
  'Waiting for Terraform to finish': {
    ru: 'Ждём, пока Terraform закончит',
    ja: 'Terraform の終了を待っています',
    fr: 'En attente de la fin de Terraform',
  },
  'Getting this step ready': {
    ru: 'Готовим этот шаг',
    ja: 'このステップを準備しています',
    fr: 'Préparation de cette étape',
  },
  'Working out what a right answer changes, which happens only once': {
    ru: 'Выясняем, что меняет верное решение; это нужно лишь один раз',
    ja: '正解が何を変えるかを調べています（初回のみ）',
    fr: 'Analyse de ce que change une bonne réponse, ce qui n’arrive qu’une fois',
  },
  'Trying your plan on a copy of the cloud': {
    ru: 'Пробуем ваш план на копии облака',
    ja: 'クラウドのコピーでプランを試しています',
    fr: 'Essai de votre plan sur une copie du cloud',
  },
  'Trying your code on a copy of the cloud': {
    ru: 'Пробуем ваш код на копии облака',
    ja: 'クラウドのコピーでコードを試しています',
    fr: 'Essai de votre code sur une copie du cloud',
  },
  'Seeing whether you are ahead of this step': {
    ru: 'Смотрим, не опередили ли вы этот шаг',
    ja: '先のステップまで進んでいないか確認しています',
    fr: 'Recherche d’étapes déjà réussies',
  },
};

export const NOTICES: Phrases = {
  'Part of the sandbox stopped, so it was replaced. Your files and cloud are as you left them.': {
    ru: 'Часть песочницы остановилась, поэтому мы её заменили. Файлы и облако остались такими, какими вы их оставили.',
    ja: 'サンドボックスの一部が停止したため、新しいものに入れ替えました。ファイルとクラウドは元のままです。',
    fr: 'Une partie du bac à sable s’est arrêtée, il a donc été remplacé. Vos fichiers et votre cloud sont tels que vous les avez laissés.',
  },
  'Your saved cloud could not be loaded by this version, so the step was rebuilt from the lesson’s solutions. Your own files are in ~/{folder}.':
    {
      ru: 'Эта версия не смогла загрузить сохранённое облако, поэтому шаг воссоздан по решениям урока. Ваши файлы лежат в ~/{folder}.',
      ja: '保存されたクラウドをこのバージョンでは読み込めなかったため、レッスンの解答からステップを再構築しました。あなたのファイルは ~/{folder} にあります。',
      fr: 'Cette version n’a pas pu charger votre cloud enregistré : l’étape a été reconstruite à partir des solutions de la leçon. Vos propres fichiers sont dans ~/{folder}.',
    },
  'Your work is saved, but not all of your files. {sentence}': {
    ru: 'Работа сохранена, но не все файлы. {sentence}',
    ja: '作業は保存しましたが、一部のファイルは保存できませんでした。{sentence}',
    fr: 'Votre travail est enregistré, mais pas tous vos fichiers. {sentence}',
  },
  'Some of your latest changes in the editor could not be put back. Look over your files.': {
    ru: 'Часть последних изменений из редактора восстановить не удалось. Проверьте свои файлы.',
    ja: 'エディターでの最新の変更の一部を復元できませんでした。ファイルを確認してください。',
    fr: 'Certaines de vos dernières modifications dans l’éditeur n’ont pas pu être rétablies. Vérifiez vos fichiers.',
  },
  'The sandbox stopped before your latest changes could be saved, so you go back to the save before.': {
    ru: 'Песочница остановилась раньше, чем сохранились последние изменения, поэтому вы вернётесь к предыдущему сохранению.',
    ja: '最新の変更を保存する前にサンドボックスが停止したため、ひとつ前の保存内容に戻ります。',
    fr: 'Le bac à sable s’est arrêté avant l’enregistrement de vos dernières modifications : vous revenez à la sauvegarde précédente.',
  },
  'The emulated cloud could not be saved, so you go back to the save before. Your newer files are in ~/{folder}.':
    {
      ru: 'Не удалось сохранить эмулятор облака, поэтому вы вернётесь к предыдущему сохранению. Более новые файлы лежат в ~/{folder}.',
      ja: 'エミュレートされたクラウドを保存できなかったため、ひとつ前の保存内容に戻ります。それより新しいファイルは ~/{folder} にあります。',
      fr: 'Le cloud émulé n’a pas pu être enregistré : vous revenez à la sauvegarde précédente. Vos fichiers plus récents sont dans ~/{folder}.',
    },
  'Your files take more than {limit}, and {path} alone takes {size}.': {
    ru: 'Ваши файлы занимают больше {limit}, причём один только {path} — {size}.',
    ja: 'ファイルの合計が {limit} を超えています（{path} だけで {size}）。',
    fr: 'Vos fichiers occupent plus de {limit}, dont {size} pour {path} à lui seul.',
  },
  'There are more than {limit} files, {count} of them in {folder}.': {
    ru: 'Файлов больше {limit}, из них {count} — в {folder}.',
    ja: 'ファイルが {limit} 個を超えています（うち {count} 個は {folder} 内）。',
    fr: 'Il y a plus de {limit} fichiers, dont {count} dans {folder}.',
  },
};

export const FAILURES: Phrases = {
  'The connection to the emulated cloud kept dropping.': {
    ru: 'Соединение с эмулятором облака раз за разом обрывалось.',
    ja: 'エミュレートされたクラウドへの接続が繰り返し切れました。',
    fr: 'La connexion au cloud émulé n’a cessé de se couper.',
  },
  'This sandbox was started before the site was upgraded. End it and resume, and your work is kept.': {
    ru: 'Эта песочница запущена до обновления сайта. Завершите её и продолжите: работа сохранится.',
    ja: 'このサンドボックスはサイトの更新前に起動されました。終了してから再開してください。作業は保存されます。',
    fr: 'Ce bac à sable date d’avant la mise à jour du site. Terminez-le puis reprenez : votre travail est conservé.',
  },
  'The emulated cloud restarted and lost what it held.': {
    ru: 'Эмулятор облака перезапустился и потерял свои данные.',
    ja: 'エミュレートされたクラウドが再起動し、データが失われました。',
    fr: 'Le cloud émulé a redémarré et a perdu son contenu.',
  },
  "The sandbox's shell did not start: {cause}": {
    ru: 'Не удалось запустить оболочку в песочнице: {cause}',
    ja: 'サンドボックスのシェルを起動できませんでした: {cause}',
    fr: 'Le shell du bac à sable n’a pas démarré : {cause}',
  },
  'The sandbox cannot be saved. {sentence}': {
    ru: 'Не удаётся сохранить песочницу. {sentence}',
    ja: 'サンドボックスを保存できません。{sentence}',
    fr: 'Impossible d’enregistrer le bac à sable. {sentence}',
  },
  'Something keeps writing to the cloud.': {
    ru: 'Что-то продолжает писать в облако.',
    ja: '何かがクラウドへの書き込みを続けています。',
    fr: 'Quelque chose continue d’écrire dans le cloud.',
  },
  'The setup {script} failed:': {
    ru: 'Скрипт подготовки {script} завершился с ошибкой:',
    ja: 'セットアップ {script} が失敗しました。',
    fr: 'Le script de préparation {script} a échoué :',
  },
  'The checker left a check unjudged.': {
    ru: 'Одна из проверок осталась без результата.',
    ja: '判定されなかったチェックがあります。',
    fr: 'Une vérification est restée sans résultat.',
  },
  'The trial was cut off. {output}': {
    ru: 'Пробный запуск был прерван. {output}',
    ja: '試行は打ち切られました。{output}',
    fr: 'L’essai a été interrompu. {output}',
  },
  'The check {script} was cut off.': {
    ru: 'Проверка {script} была прервана.',
    ja: 'チェック {script} は打ち切られました。',
    fr: 'La vérification {script} a été interrompue.',
  },
  'The check {script} ended with status {count}.': {
    ru: 'Проверка {script} завершилась с кодом {count}.',
    ja: 'チェック {script} がステータス {count} で終了しました。',
    fr: 'La vérification {script} s’est terminée avec le code {count}.',
  },
  '{program} ran for more than {count} s and was stopped.': {
    ru: 'Команда {program} работала дольше {count} с и была остановлена.',
    ja: '{program} は {count} 秒を超えたため停止されました。',
    fr: 'La commande {program} a duré plus de {count} s et a été arrêtée.',
  },
  '{program} printed more than {count} MB and was stopped.': {
    ru: 'Команда {program} вывела больше {count} МБ и была остановлена.',
    ja: '{program} は出力が {count} MB を超えたため停止されました。',
    fr: 'La commande {program} a affiché plus de {count} Mo et a été arrêtée.',
  },
  '{program} was killed by {signal}, perhaps for lack of memory.': {
    ru: 'Команда {program} завершена сигналом {signal}: возможно, не хватило памяти.',
    ja: '{program} は {signal} で強制終了されました。メモリ不足の可能性があります。',
    fr: 'La commande {program} a été tuée par {signal}, peut-être faute de mémoire.',
  },
  'In the sandbox, {program} did not finish within {count} s.': {
    ru: 'В песочнице команда {program} не завершилась за {count} с.',
    ja: 'サンドボックス内の {program} が {count} 秒以内に終わりませんでした。',
    fr: 'Dans le bac à sable, {program} n’a pas abouti en {count} s.',
  },
  'The connection to the sandbox broke before the command ended.': {
    ru: 'Связь с песочницей оборвалась раньше, чем команда завершилась.',
    ja: 'コマンドが終わる前に、サンドボックスとの接続が切れました。',
    fr: 'La connexion au bac à sable a été coupée avant la fin de la commande.',
  },
  'The saved cloud did not load: {output}': {
    ru: 'Сохранённое облако не загрузилось: {output}',
    ja: '保存されたクラウドを読み込めませんでした：{output}',
    fr: 'Le cloud enregistré ne s’est pas chargé : {output}',
  },
};
