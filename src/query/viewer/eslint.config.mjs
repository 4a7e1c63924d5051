// lint.sh copies this beside its tools. The scripts share one scope, as they do in the page.
import js from '@eslint/js';
import globals from 'globals';

export default [
  js.configs.recommended,
  {
    languageOptions: {sourceType: 'script', globals: globals.browser},
    rules: {
      'eqeqeq': 'error',
      'no-eval': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      'no-restricted-properties': ['error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map(
          property => ({property, message: 'A name from the game must stay text.'}))],
    },
  },
];
