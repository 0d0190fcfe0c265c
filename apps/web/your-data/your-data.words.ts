import { counted, translated } from '../words/translated';

export const yourDataWords = translated({
  en: {
    eyebrow: 'Privacy',
    title: 'Your data',
    lead: 'There is no account. The site knows you only by a random cookie in this browser.',
    stored: {
      title: 'What is stored',
      items: [
        'Your progress: the steps you passed or skipped, your replies, and the hints and solutions you opened.',
        'Snapshots of your sandbox’s files and emulated cloud, so that you can resume and rewind. To share the storage fairly, each has one of 4,096 numbers that is worked out from your network address. The address is not stored.',
        'A journal for the debrief: the commands you typed, with their times and exit statuses but not their output.',
        'If you join a class: the name you gave and the instructor’s messages. The instructor sees what you do in that class, and its journals are kept until you leave it or it is deleted.',
        'In this browser: that cookie, your unsaved edits, and your preferences, such as language and theme.',
      ],
      keptFor: (days: number) =>
        `An attempt that you have not used for ${counted('en', { one: '# day', other: '# days' })(days)} loses its snapshots and journal, so download what you want to keep. The steps you passed stay until you delete your data, and you can go on from them. An attempt with no step passed may be deleted sooner if the server’s storage is full.`,
      keptForEver: 'All of this is kept until you delete it.',
    },
    attempts: {
      title: 'Your attempts',
      none: 'None yet. They appear here when you start a lesson.',
      finished: 'Finished',
      unfinished: 'Not finished',
      filesExpired: 'Files expired',
      download: 'Download files',
      archive:
        'A download is a zip without .terraform and the lock file, which work only in the sandbox. On your own machine, terraform init makes them anew.',
    },
    erase: {
      title: 'Delete everything',
      text: 'This stops your sandboxes and deletes your attempts, their files and journals, your private link, and what this browser keeps.',
      button: 'Delete all my data',
      ask: 'Delete all your data?',
      warning:
        'Your progress and files will be gone from every browser that shares them. This cannot be undone, so first download what you want to keep.',
      confirm: 'Delete for good',
      done: 'All your data has been deleted.',
    },
  },
  ru: {
    eyebrow: 'Конфиденциальность',
    title: 'Ваши данные',
    lead: 'Учётных записей здесь нет. Сайт узнаёт вас только по файлу cookie со случайным значением.',
    stored: {
      title: 'Что хранится',
      items: [
        'Ваш прогресс: пройденные и пропущенные шаги, ответы, открытые подсказки и решения.',
        'Снимки файлов и эмулируемого облака из песочницы, чтобы можно было продолжить или откатиться. Чтобы делить хранилище поровну, снимку даётся один из 4096 номеров, вычисленный по вашему сетевому адресу. Сам адрес не хранится.',
        'Журнал для разбора: введённые команды, их время и коды завершения, но не вывод.',
        'Если вы вступили в класс: указанное имя и сообщения преподавателя. Он видит вашу работу в этом классе, а журналы хранятся, пока вы не выйдете из класса или его не удалят.',
        'В этом браузере: тот самый cookie, несохранённые правки и настройки, например язык и тема.',
      ],
      keptFor: (days) =>
        `Если не возвращаться к попытке ${counted('ru', { one: '# день', few: '# дня', other: '# дней' })(days)}, её снимки и журнал удаляются, поэтому скачайте всё нужное. Пройденные шаги хранятся, пока вы не удалите свои данные, и с них можно продолжить. Попытка без пройденных шагов может быть удалена раньше, если хранилище сервера заполнится.`,
      keptForEver: 'Всё это хранится, пока вы сами не удалите данные.',
    },
    attempts: {
      title: 'Ваши попытки',
      none: 'Пока ни одной. Они появятся здесь, когда вы начнёте урок.',
      finished: 'Завершена',
      unfinished: 'Не завершена',
      filesExpired: 'Срок хранения файлов истёк',
      download: 'Скачать файлы',
      archive:
        'В zip-архиве нет каталога .terraform и lock-файла: они работают только в песочнице. На вашем компьютере их заново создаст terraform init.',
    },
    erase: {
      title: 'Удаление данных',
      text: 'Песочницы будут остановлены, а попытки, их файлы и журналы, личная ссылка и всё, что хранит этот браузер, — удалены.',
      button: 'Удалить все мои данные',
      ask: 'Удалить все ваши данные?',
      warning:
        'Прогресс и файлы исчезнут во всех браузерах, где они доступны. Отменить это нельзя, поэтому сначала скачайте всё нужное.',
      confirm: 'Удалить навсегда',
      done: 'Все ваши данные удалены.',
    },
  },
  ja: {
    eyebrow: 'プライバシー',
    title: 'あなたのデータ',
    lead: 'アカウントはありません。このブラウザーに保存したランダムな Cookie だけであなたを識別します。',
    stored: {
      title: '保存される内容',
      items: [
        '進捗：クリアまたはスキップしたステップ、回答、開いたヒントと解答。',
        'スナップショット：再開や巻き戻しに使う、サンドボックスのファイルと疑似クラウド。保存領域を公平に分けるため、ネットワークアドレスから求めた 4,096 通りの番号の一つが付きます。アドレス自体は保存しません。',
        '振り返り用の記録：入力したコマンドと、その時刻、終了コード。出力は含みません。',
        'クラスに参加した場合：入力した名前と、講師からのメッセージ。クラス内の作業は講師に見えます。その記録は、退出するかクラスが削除されるまで残ります。',
        'このブラウザー内：上記の Cookie、未保存の編集内容、言語やテーマなどの設定。',
      ],
      keptFor: (days) =>
        `${days} 日間使わなかったレッスンのスナップショットと記録は削除されます。必要なものはダウンロードしておいてください。クリアしたステップはデータを削除するまで残り、その続きから再開できます。ステップを一つもクリアしていないものは、サーバーの保存領域がいっぱいになると、それより早く削除されることがあります。`,
      keptForEver: 'これらは、あなたが削除するまで保存されます。',
    },
    attempts: {
      title: '学習履歴',
      none: 'まだありません。レッスンを始めるとここに表示されます。',
      finished: '完了',
      unfinished: '未完了',
      filesExpired: 'ファイルは保存期限切れ',
      download: 'ファイルをダウンロード',
      archive:
        'ダウンロードは zip 形式です。.terraform とロックファイルはサンドボックスでしか使えないため含みません。お手元で terraform init を実行すると作り直されます。',
    },
    erase: {
      title: 'データの削除',
      text: 'サンドボックスを停止し、学習履歴とそのファイルや記録、専用リンク、このブラウザーに保存した内容を削除します。',
      button: 'すべてのデータを削除',
      ask: 'すべてのデータを削除しますか？',
      warning:
        '進捗とファイルは、共有しているすべてのブラウザーから消えます。元には戻せないため、必要なものは先にダウンロードしてください。',
      confirm: '完全に削除する',
      done: 'すべてのデータを削除しました。',
    },
  },
  fr: {
    eyebrow: 'Confidentialité',
    title: 'Vos données',
    lead: 'Il n’y a pas de compte. Le site ne vous reconnaît que par un cookie aléatoire dans ce navigateur.',
    stored: {
      title: 'Ce qui est conservé',
      items: [
        'Votre progression : les étapes réussies ou sautées, vos réponses, les indices et solutions consultés.',
        'Des instantanés des fichiers et du cloud émulé de votre bac à sable, pour reprendre ou revenir en arrière. Pour partager le stockage équitablement, chacun porte un numéro parmi 4 096, calculé d’après votre adresse réseau. L’adresse n’est pas conservée.',
        'Un journal pour le bilan : les commandes saisies, avec leur heure et leur code de sortie, mais sans ce qu’elles affichent.',
        'Si vous rejoignez une classe : le nom donné et les messages du formateur. Il voit votre travail dans cette classe, dont les journaux restent jusqu’à votre départ ou sa suppression.',
        'Dans ce navigateur : ce cookie, vos modifications non enregistrées et vos préférences, comme la langue et le thème.',
      ],
      keptFor: (days) =>
        `Une tentative inutilisée pendant ${counted('fr', { one: '# jour', other: '# jours' })(days)} perd ses instantanés et son journal. Téléchargez donc ce que vous voulez garder. Les étapes réussies restent jusqu’à ce que vous supprimiez vos données, et vous pouvez reprendre à leur suite. Une tentative sans étape réussie peut être supprimée plus tôt si le stockage du serveur est plein.`,
      keptForEver: 'Tout cela est conservé jusqu’à ce que vous le supprimiez.',
    },
    attempts: {
      title: 'Vos tentatives',
      none: 'Aucune pour l’instant. Elles apparaîtront ici dès que vous commencerez une leçon.',
      finished: 'Terminée',
      unfinished: 'Non terminée',
      filesExpired: 'Fichiers expirés',
      download: 'Télécharger les fichiers',
      archive:
        'L’archive zip ne contient ni .terraform ni le fichier de verrouillage, qui ne fonctionnent que dans le bac à sable. Sur votre machine, terraform init les recrée.',
    },
    erase: {
      title: 'Tout supprimer',
      text: 'Vos bacs à sable sont arrêtés ; vos tentatives, leurs fichiers et journaux, votre lien privé et ce que garde ce navigateur sont supprimés.',
      button: 'Supprimer toutes mes données',
      ask: 'Supprimer toutes vos données ?',
      warning:
        'Votre progression et vos fichiers disparaîtront de tous les navigateurs qui les partagent. C’est irréversible : téléchargez d’abord ce que vous voulez garder.',
      confirm: 'Supprimer définitivement',
      done: 'Toutes vos données ont été supprimées.',
    },
  },
});
