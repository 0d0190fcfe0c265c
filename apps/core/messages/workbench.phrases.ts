/** What the workbench's tools, the solution and the learner's data can be refused with. */
import type { Phrases } from './phrasebook';

export const FILE_PROBLEMS: Phrases = {
  'Too many changes are waiting for a snapshot. Let Terraform finish, or remove large files in the terminal, then try again.':
    {
      ru: 'Слишком много изменений ждут снимка. Дождитесь завершения Terraform или удалите большие файлы в терминале и попробуйте снова.',
      ja: 'スナップショット待ちの変更が多すぎます。Terraform の終了を待つか、ターミナルで大きなファイルを削除してから、もう一度お試しください。',
      fr: 'Trop de modifications attendent un instantané. Laissez Terraform terminer ou supprimez de gros fichiers dans le terminal, puis réessayez.',
    },
  'There is no such file. Check the path.': {
    ru: 'Такого файла нет. Проверьте путь.',
    ja: 'そのファイルはありません。パスを確認してください。',
    fr: 'Ce fichier n’existe pas. Vérifiez le chemin.',
  },
  'Something already has that name. Choose another.': {
    ru: 'Это имя уже занято. Выберите другое.',
    ja: 'その名前はすでに使われています。別の名前にしてください。',
    fr: 'Ce nom est déjà pris. Choisissez-en un autre.',
  },
  'That is not an ordinary file. Look at it in the terminal with ls -l.': {
    ru: 'Это не обычный файл. Посмотрите на него в терминале через ls -l.',
    ja: '通常のファイルではありません。ターミナルで ls -l を使って確認してください。',
    fr: 'Ce n’est pas un fichier ordinaire. Examinez-le dans le terminal avec ls -l.',
  },
  'That path cannot be used. Give a short one with no control characters, such as main.tf.': {
    ru: 'Такой путь не подходит. Укажите короткий путь без управляющих символов, например main.tf.',
    ja: 'そのパスは使えません。main.tf のように、制御文字を含まない短いパスを指定してください。',
    fr: 'Ce chemin est inutilisable. Indiquez-en un court, sans caractère de contrôle, comme main.tf.',
  },
  'That path leads out of the home folder and /tmp. Give one inside them.': {
    ru: 'Этот путь ведёт за пределы домашней папки и /tmp. Укажите путь внутри них.',
    ja: 'そのパスはホームフォルダーと /tmp の外を指しています。どちらかの中のパスを指定してください。',
    fr: 'Ce chemin sort du dossier personnel et de /tmp. Indiquez-en un à l’intérieur.',
  },
  'The file has changed since it was read. Read it again, and send its new hash.': {
    ru: 'Файл изменился с тех пор, как был прочитан. Прочитайте его снова и передайте новый хеш.',
    ja: '読み込んだあとにファイルが変更されました。読み直して、新しいハッシュを送ってください。',
    fr: 'Le fichier a changé depuis sa lecture. Relisez-le, puis envoyez sa nouvelle empreinte.',
  },
  'The file is over the limit of 1 MB. Work on it in the terminal.': {
    ru: 'Файл больше 1 МБ. Работайте с ним в терминале.',
    ja: 'ファイルが上限の 1 MB を超えています。ターミナルで作業してください。',
    fr: 'Le fichier dépasse la limite de 1 Mo. Modifiez-le dans le terminal.',
  },
  'The permissions of the file or its folder forbid that. Change them with chmod.': {
    ru: 'Права доступа к файлу или его папке этого не позволяют. Измените их командой chmod.',
    ja: 'ファイルまたはフォルダーの権限がありません。chmod で変更してください。',
    fr: 'Les permissions du fichier ou de son dossier l’interdisent. Changez-les avec chmod.',
  },
  'The project folder, the home folder and /tmp must stay. Name something inside them.': {
    ru: 'Папка проекта, домашняя папка и /tmp должны остаться на месте. Укажите что-нибудь внутри них.',
    ja: 'プロジェクトフォルダー、ホームフォルダー、/tmp そのものは変更できません。その中のものを指定してください。',
    fr: 'Le dossier du projet, le dossier personnel et /tmp doivent rester en place. Désignez un élément qu’ils contiennent.',
  },
  'The sandbox has no room left. Delete some files.': {
    ru: 'В песочнице кончилось место. Удалите ненужные файлы.',
    ja: 'サンドボックスの空き容量がありません。ファイルをいくつか削除してください。',
    fr: 'Il n’y a plus de place dans le bac à sable. Supprimez des fichiers.',
  },
  'Only an SVG or PNG file can be shown as a picture.': {
    ru: 'Как картинку можно показать только файл SVG или PNG.',
    ja: '画像として表示できるのは SVG と PNG だけです。',
    fr: 'Seul un fichier SVG ou PNG peut s’afficher comme image.',
  },
};

export const VIEW_PROBLEMS: Phrases = {
  'The graph is already being drawn. Try again in a moment.': {
    ru: 'Граф уже строится. Повторите попытку чуть позже.',
    ja: 'グラフはすでに描画中です。しばらくしてからお試しください。',
    fr: 'Le graphe est déjà en cours de tracé. Réessayez dans un instant.',
  },
  'The sandbox could not read the code. Stop any heavy command in it, and try again.': {
    ru: 'Песочнице не удалось прочитать код. Остановите в ней тяжёлые команды и повторите попытку.',
    ja: 'サンドボックスでコードを読み取れませんでした。重いコマンドを止めてから、もう一度お試しください。',
    fr: 'Le bac à sable n’a pas pu lire le code. Arrêtez toute commande gourmande, puis réessayez.',
  },
  'Terraform could not be asked about your work: {sentence}': {
    ru: 'Не удалось получить от Terraform сведения о вашей работе. {sentence}',
    ja: '作業内容を Terraform に問い合わせられませんでした。{sentence}',
    fr: 'Impossible d’interroger Terraform sur votre travail. {sentence}',
  },
  'That folder holds no root module. Give one of: {folders}': {
    ru: 'В этой папке нет корневого модуля. Укажите одну из этих: {folders}',
    ja: 'そのフォルダーにルートモジュールはありません。次のいずれかを指定してください：{folders}',
    fr: 'Ce dossier ne contient pas de module racine. Indiquez l’un de ceux-ci : {folders}',
  },
  'Your files are more than the checks can copy. Remove some with rm.': {
    ru: 'Столько файлов проверки скопировать не могут. Удалите лишнее командой rm.',
    ja: 'ファイルがチェックでコピーできる量を超えています。rm でいくつか削除してください。',
    fr: 'Vos fichiers dépassent ce que les vérifications peuvent copier. Supprimez-en avec rm.',
  },
};

export const SOLUTION_PROBLEMS: Phrases = {
  'Ask to see the solution first.': {
    ru: 'Сначала откройте решение.',
    ja: '先に解答を表示してください。',
    fr: 'Affichez d’abord la solution.',
  },
  'The solution comes after the last hint. Open the hints first.': {
    ru: 'Решение открывается после последней подсказки. Сначала посмотрите подсказки.',
    ja: '解答は最後のヒントのあとに見られます。先にヒントを開いてください。',
    fr: 'La solution vient après le dernier indice. Ouvrez d’abord les indices.',
  },
  'That is not the current step.': {
    ru: 'Это не текущий шаг.',
    ja: 'それは現在のステップではありません。',
    fr: 'Ce n’est pas l’étape en cours.',
  },
  'This step is still being set up. Try again in a moment.': {
    ru: 'Этот шаг ещё готовится. Повторите попытку чуть позже.',
    ja: 'このステップはまだ準備中です。しばらくしてからお試しください。',
    fr: 'Cette étape est encore en préparation. Réessayez dans un instant.',
  },
  'This step’s solution has been applied already. Undo that first.': {
    ru: 'Решение этого шага уже применено. Сначала отмените его.',
    ja: 'このステップの解答はすでに適用されています。先に取り消してください。',
    fr: 'La solution de cette étape est déjà appliquée. Annulez-la d’abord.',
  },
  'That step has no applied solution or skip to undo.': {
    ru: 'Отменять нечего: этот шаг не пропускали и решение к нему не применяли.',
    ja: 'そのステップには、取り消せる解答の適用やスキップがありません。',
    fr: 'Cette étape n’a été ni passée ni résolue par la solution : il n’y a rien à annuler.',
  },
  'Something is writing to the cloud. Let it finish, then try again.': {
    ru: 'Что-то пишет в облако. Дождитесь окончания записи и повторите попытку.',
    ja: '何かがクラウドに書き込み中です。終わってから、もう一度お試しください。',
    fr: 'Quelque chose écrit dans le cloud. Attendez la fin, puis réessayez.',
  },
  'Terraform is still running in your terminal. Let it finish or stop it with Ctrl-C, then try again.': {
    ru: 'В терминале ещё работает Terraform. Дождитесь завершения или нажмите Ctrl-C, затем повторите попытку.',
    ja: 'ターミナルで Terraform がまだ実行中です。終了を待つか Ctrl-C で止めてから、もう一度お試しください。',
    fr: 'Terraform tourne encore dans votre terminal. Laissez-le finir ou arrêtez-le avec Ctrl-C, puis réessayez.',
  },
  'The lesson’s own solution does not pass this step. Nothing was changed. Tell the lesson’s author.': {
    ru: 'Решение из самого урока не проходит этот шаг. Ничего не изменилось. Сообщите автору урока.',
    ja: 'レッスンの解答では、このステップをクリアできませんでした。何も変更していません。レッスンの作者にお知らせください。',
    fr: 'La solution de la leçon ne valide pas cette étape. Rien n’a été modifié. Signalez-le à l’auteur de la leçon.',
  },
  'The step or the sandbox changed meanwhile, so the solution was not used.': {
    ru: 'За это время изменились шаг или песочница, поэтому решение не применено.',
    ja: '途中でステップかサンドボックスが変わったため、解答は適用しませんでした。',
    fr: 'L’étape ou le bac à sable a changé entre-temps : la solution n’a pas été appliquée.',
  },
  'Your files are too many or too large to copy. Remove what you do not need with rm, then try again.': {
    ru: 'Файлов слишком много или они слишком велики для копирования. Удалите лишнее командой rm и повторите попытку.',
    ja: 'ファイルが多すぎるか大きすぎて、コピーできません。不要なものを rm で削除してから、もう一度お試しください。',
    fr: 'Vos fichiers sont trop nombreux ou trop gros pour être copiés. Supprimez le superflu avec rm, puis réessayez.',
  },
  'Your work changed while the solution was being tried, so nothing was replaced. Try again.': {
    ru: 'Пока мы пробовали решение, ваша работа изменилась, поэтому ничего не заменено. Повторите попытку.',
    ja: '解答を試している間に作業内容が変わったため、何も置き換えていません。もう一度お試しください。',
    fr: 'Votre travail a changé pendant l’essai de la solution : rien n’a été remplacé. Réessayez.',
  },
};

export const DATA_PROBLEMS: Phrases = {
  'The debrief opens when the lesson is finished.': {
    ru: 'Разбор откроется, когда вы пройдёте урок.',
    ja: '振り返りは、レッスンを終えると開けます。',
    fr: 'Le bilan s’ouvre une fois la leçon terminée.',
  },
  'This attempt has no files yet. Start its sandbox first.': {
    ru: 'Файлов пока нет. Сначала запустите песочницу.',
    ja: 'ファイルはまだありません。先にサンドボックスを起動してください。',
    fr: 'Il n’y a pas encore de fichiers. Lancez d’abord le bac à sable.',
  },
  'This browser no longer shares that progress.': {
    ru: 'У этого браузера больше нет доступа к тому прогрессу.',
    ja: 'このブラウザーは、その進捗をもう共有していません。',
    fr: 'Ce navigateur ne partage plus cette progression.',
  },
  'This link has been replaced or revoked, or was not copied whole. Make a new one in the browser that has your progress.':
    {
      ru: 'Эта ссылка заменена, отозвана или скопирована не целиком. Создайте новую в браузере, где сохранён ваш прогресс.',
      ja: 'このリンクは作り直されたか無効にされたか、途中までしかコピーされていません。進み具合が残っているブラウザーで、新しいリンクを作ってください。',
      fr: 'Ce lien a été remplacé ou révoqué, ou n’a pas été copié en entier. Créez-en un autre dans le navigateur qui a votre progression.',
    },
  'The attempt has been deleted.': {
    ru: 'Это прохождение урока удалено.',
    ja: 'このレッスンの記録は削除されました。',
    fr: 'Cette tentative a été supprimée.',
  },
};
