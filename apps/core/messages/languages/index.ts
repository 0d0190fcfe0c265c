export { default as en } from './en.json';
export { default as fr } from './fr.json';
export { default as ja } from './ja.json';
export { default as ru } from './ru.json';
