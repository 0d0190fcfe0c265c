import type { Phrases } from './phrasebook';

export const STORAGE: Phrases = {
  'The server is low on disk space, so no sandbox can start just now. Your saved work is safe. Try again later.':
    {
      ru: 'На сервере заканчивается место, поэтому запустить песочницу сейчас нельзя. Сохранённая работа цела. Попробуйте позже.',
      ja: 'サーバーのディスク容量が不足しているため、現在サンドボックスを起動できません。保存済みの作業は無事です。しばらくしてからお試しください。',
      fr: 'Le serveur manque d’espace disque : aucun bac à sable ne peut démarrer pour l’instant. Votre travail enregistré est intact. Réessayez plus tard.',
    },
  'The server’s storage is full, so no new attempt can start just now. You can still resume those that you have begun.':
    {
      ru: 'Хранилище сервера заполнено, поэтому начать новую попытку сейчас нельзя. Уже начатые можно продолжить.',
      ja: 'サーバーの保存領域がいっぱいのため、現在レッスンを新しく始められません。すでに始めたものは再開できます。',
      fr: 'Le stockage du serveur est plein : aucune nouvelle tentative ne peut démarrer pour l’instant. Vous pouvez toujours reprendre celles déjà commencées.',
    },
  'Work from your network takes up too much of the server’s storage, so no sandbox can start for it just now. Your saved work is safe.':
    {
      ru: 'Работы из вашей сети занимают слишком много места на сервере, поэтому запустить для неё песочницу сейчас нельзя. Сохранённая работа цела.',
      ja: 'お使いのネットワークからの作業がサーバーの保存領域を使いすぎているため、現在サンドボックスを起動できません。保存済みの作業は無事です。',
      fr: 'Les travaux venant de votre réseau occupent trop de stockage sur le serveur : aucun bac à sable ne peut démarrer pour lui pour l’instant. Votre travail enregistré est intact.',
    },
  'This attempt went unused for too long, so its files were deleted. Your passed steps are kept, and the sandbox is rebuilt from the lesson’s solutions.':
    {
      ru: 'Эта попытка слишком долго не использовалась, поэтому её файлы удалены. Пройденные шаги сохранены, а песочница воссоздаётся по решениям урока.',
      ja: '長期間使われなかったため、ファイルは削除されました。クリアしたステップは残っており、サンドボックスはレッスンの解答から作り直されます。',
      fr: 'Cette tentative est restée trop longtemps inutilisée : ses fichiers ont été supprimés. Vos étapes réussies sont conservées, et le bac à sable est reconstruit à partir des solutions de la leçon.',
    },
  'This saved work is damaged and cannot be opened. Go back to an earlier step, or start over.': {
    ru: 'Сохранённая работа повреждена, открыть её не удаётся. Вернитесь к одному из прошлых шагов или начните заново.',
    ja: '保存された作業が破損しているため開けません。前のステップに戻るか、最初からやり直してください。',
    fr: 'Ce travail enregistré est endommagé et ne peut pas être ouvert. Revenez à une étape précédente ou recommencez.',
  },
  'Your latest save is damaged, so you go back to the save before.': {
    ru: 'Последнее сохранение повреждено, поэтому вы возвращаетесь к предыдущему.',
    ja: '最新の保存データが破損しているため、その前の保存時点に戻ります。',
    fr: 'Votre dernière sauvegarde est endommagée : vous revenez à la précédente.',
  },
};
