import js from '@eslint/js';
import stylistic from '@stylistic/eslint-plugin';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';

export default defineConfig([
  globalIgnores(['**/target/']),
  js.configs.recommended,
  stylistic.configs.customize({ semi: true, arrowParens: true, braceStyle: '1tbs', quoteProps: 'as-needed' }),
  { rules: { eqeqeq: ['error', 'smart'], 'no-var': 'error', 'prefer-const': 'error' } },
  // Elements are nested calls with their attributes on the first line, which these two rules would spread out.
  { rules: { '@stylistic/list-style': 'off', '@stylistic/multiline-ternary': 'off' } },
  { files: ['**/assets/js/**'], languageOptions: { globals: globals.browser } },
]);
