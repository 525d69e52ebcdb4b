import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createDraft, toTaskKeys } from '../../main/resources/io/github/dynamicscheduler/boot/web/assets/js/editor/draft.js';

const definition = { job: 'report', cron: '@daily', 'key-without-a-field': 'high', params: { region: 'EU' } };

test('an edit retains a key that has no field', () => {
  assert.deepEqual(toTaskKeys(createDraft({ definition }, [])), definition);
});

test('an edit omits a key that the server rejects', () => {
  const keys = toTaskKeys(createDraft({ definition }, ['key-without-a-field']));

  assert.deepEqual(keys, { job: 'report', cron: '@daily', params: { region: 'EU' } });
});
