import type { Phrases } from './phrasebook';

/** The queue, the reasons for a pause, and the limits that a page can meet. */
export const ADMISSION: Phrases = {
  'Waiting for a free sandbox: number {count} in the queue': {
    ru: 'Ждём свободную песочницу. Место в очереди: {count}',
    ja: 'サンドボックスの空きを待っています（{count} 番目）',
    fr: 'En attente d’un bac à sable libre : numéro {count} dans la file',
  },
  'The sandbox is being stopped. Try again in a moment.': {
    ru: 'Песочница останавливается. Повторите чуть позже.',
    ja: 'サンドボックスを停止しています。少し待ってから再試行してください。',
    fr: 'Le bac à sable est en cours d’arrêt. Réessayez dans un instant.',
  },
  'Saving your other sandbox first': {
    ru: 'Сначала сохраняем другую вашу песочницу',
    ja: '先にもう一方のサンドボックスを保存しています',
    fr: 'Enregistrement préalable de votre autre bac à sable',
  },
  'You started another lesson, so this one was saved and paused to make room. Resume whenever you like.': {
    ru: 'Вы начали другой урок, поэтому этот сохранён и приостановлен, чтобы освободить место. Возвращайтесь, когда захотите.',
    ja: '別のレッスンを開始したため、空きを作るためにこのレッスンを保存して一時停止しました。いつでも再開できます。',
    fr: 'Vous avez commencé une autre leçon : celle-ci a été enregistrée et mise en pause pour libérer une place. Reprenez quand vous voulez.',
  },
  'This page was closed while you waited, so your turn went to someone else. Resume to join the queue again.':
    {
      ru: 'Пока вы ждали, страница была закрыта, и место в очереди перешло другому. Нажмите «Продолжить», чтобы снова встать в очередь.',
      ja: '順番待ちの間にページが閉じられたため、順番はほかの人に移りました。再開すると、もう一度並べます。',
      fr: 'Cette page a été fermée pendant l’attente, et votre tour est passé à quelqu’un d’autre. Reprenez pour rejoindre à nouveau la file.',
    },
  'Your turn was given up, and nothing is lost. Resume to join the queue again.': {
    ru: 'Место в очереди освобождено, ничего не потеряно. Нажмите «Продолжить», чтобы снова встать в очередь.',
    ja: '順番は取り消されましたが、失われたものはありません。再開すると、もう一度並べます。',
    fr: 'Votre tour a été cédé, et rien n’est perdu. Reprenez pour rejoindre à nouveau la file.',
  },
  'The sandbox reached the longest time that one may run. Your work is saved: resume to carry on in a new one.':
    {
      ru: 'Предельное время работы песочницы истекло. Работа сохранена: её можно продолжить в новой песочнице.',
      ja: 'サンドボックスの稼働時間が上限に達しました。作業は保存されており、新しいサンドボックスで再開できます。',
      fr: 'Le bac à sable a atteint sa durée maximale. Votre travail est enregistré : reprenez-le dans un nouveau.',
    },
  'To make room for this lesson, the sandbox that you used least recently was saved and paused.': {
    ru: 'Чтобы освободить место для этого урока, песочница, которой вы дольше всего не пользовались, сохранена и приостановлена.',
    ja: 'このレッスンの空きを作るため、最も長く使っていないサンドボックスを保存して一時停止しました。',
    fr: 'Pour faire de la place à cette leçon, votre bac à sable inutilisé depuis le plus longtemps a été enregistré et mis en pause.',
  },
  'Your network has reached the limit of {count} sandboxes at once. Try again when one has ended.': {
    ru: 'В вашей сети достигнут предел одновременных песочниц: {count}. Повторите, когда одна из них остановится.',
    ja: 'お使いのネットワークは、同時に使えるサンドボックスの上限（{count} 個）に達しています。いずれかが終了してから再試行してください。',
    fr: 'Votre réseau a atteint la limite de {count} bacs à sable simultanés. Réessayez quand l’un d’eux sera arrêté.',
  },
  'All sandboxes are in use, and the queue is at its limit of {count}. Try again in a few minutes.': {
    ru: 'Все песочницы заняты, а очередь достигла предела: {count}. Повторите через несколько минут.',
    ja: 'サンドボックスはすべて使用中で、順番待ちも上限（{count} 人）に達しています。数分後に再試行してください。',
    fr: 'Tous les bacs à sable sont occupés, et la file a atteint sa limite de {count}. Réessayez dans quelques minutes.',
  },
  'Your network has reached the limit of {count} sandbox starts a minute. Try again shortly.': {
    ru: 'В вашей сети достигнут предел запусков песочниц в минуту: {count}. Повторите чуть позже.',
    ja: 'お使いのネットワークは、サンドボックスの起動の上限（1 分あたり {count} 回）に達しました。少し待ってから再試行してください。',
    fr: 'Votre réseau a atteint la limite de {count} démarrages de bac à sable par minute. Réessayez dans un instant.',
  },
  'Your network has reached the limit of {count} downloads and diffs a minute. Try again shortly.': {
    ru: 'В вашей сети достигнут предел скачиваний и сравнений файлов в минуту: {count}. Повторите чуть позже.',
    ja: 'お使いのネットワークは、ダウンロードと差分の表示の上限（1 分あたり {count} 回）に達しました。少し待ってから再試行してください。',
    fr: 'Votre réseau a atteint la limite de {count} téléchargements et comparaisons par minute. Réessayez dans un instant.',
  },
  'Too many requests are coming from your network. Try again shortly.': {
    ru: 'Из вашей сети поступает слишком много запросов. Повторите чуть позже.',
    ja: 'お使いのネットワークからのリクエストが多すぎます。少し待ってから再試行してください。',
    fr: 'Trop de requêtes proviennent de votre réseau. Réessayez dans un instant.',
  },
  'This browser has reached the limit of {count} tries to sign in a minute. Try again shortly.': {
    ru: 'В этом браузере достигнут предел попыток входа в минуту: {count}. Повторите чуть позже.',
    ja: 'このブラウザーは、サインインの試行の上限（1 分あたり {count} 回）に達しました。少し待ってから再試行してください。',
    fr: 'Ce navigateur a atteint la limite de {count} tentatives de connexion par minute. Réessayez dans un instant.',
  },
  'This account has reached the limit of {count} tries to sign in a minute. Try again shortly.': {
    ru: 'Для этой учётной записи достигнут предел попыток входа в минуту: {count}. Повторите чуть позже.',
    ja: 'このアカウントは、サインインの試行の上限（1 分あたり {count} 回）に達しました。少し待ってから再試行してください。',
    fr: 'Ce compte a atteint la limite de {count} tentatives de connexion par minute. Réessayez dans un instant.',
  },
  'Your network has reached the limit of {count} tries to sign in a minute. Try again shortly.': {
    ru: 'В вашей сети достигнут предел попыток входа в минуту: {count}. Повторите чуть позже.',
    ja: 'お使いのネットワークは、サインインの試行の上限（1 分あたり {count} 回）に達しました。少し待ってから再試行してください。',
    fr: 'Votre réseau a atteint la limite de {count} tentatives de connexion par minute. Réessayez dans un instant.',
  },
  'Your network has reached the limit of {count} searches a minute. Try again shortly.': {
    ru: 'В вашей сети достигнут предел поисковых запросов в минуту: {count}. Повторите чуть позже.',
    ja: 'お使いのネットワークは、検索の上限（1 分あたり {count} 回）に達しました。少し待ってから再試行してください。',
    fr: 'Votre réseau a atteint la limite de {count} recherches par minute. Réessayez dans un instant.',
  },
  'Your network has reached the limit of {count} requests for learners’ data a minute. Try again shortly.': {
    ru: 'В вашей сети достигнут предел запросов к данным учеников в минуту: {count}. Повторите чуть позже.',
    ja: 'お使いのネットワークは、学習者データへのリクエストの上限（1 分あたり {count} 回）に達しました。少し待ってから再試行してください。',
    fr: 'Votre réseau a atteint la limite de {count} demandes de données d’apprenants par minute. Réessayez dans un instant.',
  },
  'You have reached the limit of {count} sandbox starts a minute. Try again shortly.': {
    ru: 'Достигнут предел запусков песочниц в минуту: {count}. Повторите чуть позже.',
    ja: 'サンドボックスの起動の上限（1 分あたり {count} 回）に達しました。少し待ってから再試行してください。',
    fr: 'Vous avez atteint la limite de {count} démarrages de bac à sable par minute. Réessayez dans un instant.',
  },
  'You have reached the limit of {count} downloads a minute. Try again shortly.': {
    ru: 'Достигнут предел скачиваний в минуту: {count}. Повторите чуть позже.',
    ja: 'ダウンロードの上限（1 分あたり {count} 回）に達しました。少し待ってから再試行してください。',
    fr: 'Vous avez atteint la limite de {count} téléchargements par minute. Réessayez dans un instant.',
  },
  'You have reached the limit of {count} diffs a minute. Try again shortly.': {
    ru: 'Достигнут предел сравнений файлов в минуту: {count}. Повторите чуть позже.',
    ja: '差分の表示の上限（1 分あたり {count} 回）に達しました。少し待ってから再試行してください。',
    fr: 'Vous avez atteint la limite de {count} comparaisons de fichiers par minute. Réessayez dans un instant.',
  },
  'You have reached the limit of {count} views a minute. Try again shortly.': {
    ru: 'Достигнут предел обновлений панелей в минуту: {count}. Повторите чуть позже.',
    ja: 'ビューの更新の上限（1 分あたり {count} 回）に達しました。少し待ってから再試行してください。',
    fr: 'Vous avez atteint la limite de {count} actualisations de vues par minute. Réessayez dans un instant.',
  },
  'You have reached the limit of {count} file reads a minute. Try again shortly.': {
    ru: 'Достигнут предел чтений файлов в минуту: {count}. Повторите чуть позже.',
    ja: 'ファイルの読み込みの上限（1 分あたり {count} 回）に達しました。少し待ってから再試行してください。',
    fr: 'Vous avez atteint la limite de {count} lectures de fichiers par minute. Réessayez dans un instant.',
  },
  'You have reached the limit of {count} file changes a minute. Try again shortly.': {
    ru: 'Достигнут предел изменений файлов в минуту: {count}. Повторите чуть позже.',
    ja: 'ファイルの変更の上限（1 分あたり {count} 回）に達しました。少し待ってから再試行してください。',
    fr: 'Vous avez atteint la limite de {count} modifications de fichiers par minute. Réessayez dans un instant.',
  },
  'You have reached the limit of {count} actions a minute. Try again shortly.': {
    ru: 'Достигнут предел действий в минуту: {count}. Повторите чуть позже.',
    ja: '操作の上限（1 分あたり {count} 回）に達しました。少し待ってから再試行してください。',
    fr: 'Vous avez atteint la limite de {count} actions par minute. Réessayez dans un instant.',
  },
};
