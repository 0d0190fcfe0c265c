import { counted, translated } from '../words/translated';

export const linkWords = translated({
  en: {
    title: 'Continue in another browser',
    text: 'Open a private link there, and both browsers share your progress. Anyone who has the link can see, change and delete your work, so keep it like a password.',
    make: 'Make a private link',
    address: 'Your private link',
    copy: 'Copy',
    copied: 'Copied',
    once: 'Copy it now. The site does not keep it, and cannot show it again.',
    exists: (when: string): string =>
      `You made a link on ${when}. If you have lost it, replace it and open the new one in each browser.`,
    replace: 'Replace the link',
    replaceAsk: 'Replace your private link?',
    revoke: 'Revoke the link',
    revokeAsk: 'Revoke your private link?',
    consequence:
      'The present link will stop working. Other browsers that have used it lose their access, and their unsaved edits.',
    revoked: 'The link is revoked.',
    shutOut:
      'This browser no longer shares that progress, because the private link was revoked or replaced. Open a new link to continue here.',
    offer: {
      title: 'Bring this progress here?',
      same: 'This browser already has the progress that this link carries.',
      there: counted('en', {
        one: 'This link carries # attempt. If you accept, both browsers share the same progress from now on.',
        other:
          'This link carries # attempts. If you accept, both browsers share the same progress from now on.',
      }),
      here: counted('en', {
        one: 'This browser’s own attempt is kept, and joins that progress. Any other browser that shares it will need this link too.',
        other:
          'This browser’s own # attempts are kept, and join that progress. Any other browser that shares them will need this link too.',
      }),
      caution:
        'Accept only a link that you made yourself. Whoever made it can see, change and delete all your work here.',
      accept: 'Use this progress',
      merge: 'Combine the progress',
      decline: 'No, change nothing',
    },
  },
  ru: {
    title: 'Продолжить в другом браузере',
    text: 'Откройте там личную ссылку, и прогресс станет общим для обоих браузеров. Любой, у кого есть ссылка, может увидеть, изменить и удалить вашу работу, поэтому берегите её как пароль.',
    make: 'Создать личную ссылку',
    address: 'Ваша личная ссылка',
    copy: 'Скопировать',
    copied: 'Скопировано',
    once: 'Скопируйте её сейчас: сайт её не хранит и не сможет показать снова.',
    exists: (when) =>
      `Ссылка создана ${when}. Если вы её потеряли, замените её и откройте новую в каждом браузере.`,
    replace: 'Заменить ссылку',
    replaceAsk: 'Заменить личную ссылку?',
    revoke: 'Отозвать ссылку',
    revokeAsk: 'Отозвать личную ссылку?',
    consequence:
      'Нынешняя ссылка перестанет работать. Другие браузеры, которые ею воспользовались, потеряют доступ и несохранённые правки.',
    revoked: 'Ссылка отозвана.',
    shutOut:
      'У этого браузера больше нет доступа к тому прогрессу: личная ссылка отозвана или заменена. Чтобы продолжить здесь, откройте новую ссылку.',
    offer: {
      title: 'Перенести прогресс сюда?',
      same: 'Прогресс по этой ссылке уже есть в этом браузере.',
      there: counted('ru', {
        other: 'Попыток по этой ссылке: #. Если вы согласитесь, прогресс станет общим для обоих браузеров.',
      }),
      here: counted('ru', {
        other:
          'Попытки из этого браузера (#) сохранятся и добавятся к нему. Если они доступны и в других браузерах, там тоже нужно будет открыть эту ссылку.',
      }),
      caution:
        'Соглашайтесь, только если создали ссылку сами. Её автор сможет увидеть, изменить и удалить всю вашу работу.',
      accept: 'Перенести прогресс',
      merge: 'Объединить прогресс',
      decline: 'Нет, ничего не менять',
    },
  },
  ja: {
    title: '別のブラウザーで続ける',
    text: '別のブラウザーで専用リンクを開くと、両方で進捗を共有できます。リンクを知っている人は誰でも作業を閲覧、変更、削除できるため、パスワードと同じように扱ってください。',
    make: '専用リンクを作成',
    address: 'あなたの専用リンク',
    copy: 'コピー',
    copied: 'コピーしました',
    once: '今すぐコピーしてください。リンクはサイトに保存されないため、再表示できません。',
    exists: (when) =>
      `${when} にリンクを作成しました。なくした場合は作り直して、新しいリンクを各ブラウザーで開いてください。`,
    replace: 'リンクを作り直す',
    replaceAsk: '専用リンクを作り直しますか？',
    revoke: 'リンクを無効にする',
    revokeAsk: '専用リンクを無効にしますか？',
    consequence:
      '現在のリンクは使えなくなります。リンクを使ったほかのブラウザーはアクセスできなくなり、未保存の編集内容も失われます。',
    revoked: 'リンクを無効にしました。',
    shutOut:
      '専用リンクが無効にされたか作り直されたため、このブラウザーはその進捗をもう共有していません。ここで続けるには、新しいリンクを開いてください。',
    offer: {
      title: 'このブラウザーに進捗を引き継ぎますか？',
      same: 'このリンクの進捗は、すでにこのブラウザーにあります。',
      there: counted('ja', {
        other:
          'このリンクには # 件の学習履歴があります。引き継ぐと、今後は両方のブラウザーで進捗を共有します。',
      }),
      here: counted('ja', {
        other:
          'このブラウザーの学習履歴 # 件は消えずに統合されます。それを共有しているブラウザーがほかにあれば、そちらでもこのリンクを開いてください。',
      }),
      caution:
        '自分で作成したリンクだけを使ってください。リンクの作成者は、あなたの作業をすべて閲覧、変更、削除できます。',
      accept: '進捗を引き継ぐ',
      merge: '進捗を統合する',
      decline: '何も変更しない',
    },
  },
  fr: {
    title: 'Continuer dans un autre navigateur',
    text: 'Ouvrez-y un lien privé, et les deux navigateurs partageront votre progression. Quiconque a ce lien peut voir, modifier et supprimer votre travail : gardez-le comme un mot de passe.',
    make: 'Créer un lien privé',
    address: 'Votre lien privé',
    copy: 'Copier',
    copied: 'Copié',
    once: 'Copiez-le maintenant : le site ne le conserve pas et ne pourra plus l’afficher.',
    exists: (when) =>
      `Vous avez créé un lien le ${when}. Si vous l’avez perdu, remplacez-le et ouvrez le nouveau dans chaque navigateur.`,
    replace: 'Remplacer le lien',
    replaceAsk: 'Remplacer votre lien privé ?',
    revoke: 'Révoquer le lien',
    revokeAsk: 'Révoquer votre lien privé ?',
    consequence:
      'Le lien actuel cessera de fonctionner. Les autres navigateurs qui l’ont utilisé perdent leur accès et leurs modifications non enregistrées.',
    revoked: 'Le lien est révoqué.',
    shutOut:
      'Ce navigateur ne partage plus cette progression, car le lien privé a été révoqué ou remplacé. Ouvrez un nouveau lien pour continuer ici.',
    offer: {
      title: 'Reprendre cette progression ici ?',
      same: 'Ce navigateur a déjà la progression associée à ce lien.',
      there: counted('fr', {
        one: 'Ce lien donne accès à # tentative. Si vous acceptez, les deux navigateurs partageront désormais la même progression.',
        other:
          'Ce lien donne accès à # tentatives. Si vous acceptez, les deux navigateurs partageront désormais la même progression.',
      }),
      here: counted('fr', {
        one: 'La tentative de ce navigateur est conservée et s’y ajoute. Tout autre navigateur qui la partage devra lui aussi ouvrir ce lien.',
        other:
          'Les # tentatives de ce navigateur sont conservées et s’y ajoutent. Tout autre navigateur qui les partage devra lui aussi ouvrir ce lien.',
      }),
      caution:
        'N’acceptez qu’un lien que vous avez créé vous-même. Son auteur peut voir, modifier et supprimer tout votre travail ici.',
      accept: 'Reprendre la progression',
      merge: 'Réunir les progressions',
      decline: 'Non, ne rien changer',
    },
  },
});
