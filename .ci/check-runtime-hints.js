// Checks the native-image metadata that AOT processing wrote for the application in apps/bare.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import process from 'node:process';

const { reflection, resources } = JSON.parse(readFileSync(process.argv[2], 'utf8'));

const getMethodNames = (type) => reflection.find((hint) => hint.type === type)?.methods?.map(({ name }) => name) ?? [];

assert.ok(getMethodNames('example.App').includes('report'), 'The @DynamicJob method has no reflection hint');
assert.ok(getMethodNames('io.github.dynamicscheduler.Job').includes('run'), 'Job.run has no reflection hint');
assert.ok(
  resources.some(({ glob }) => glob && path.matchesGlob('io/github/dynamicscheduler/store/jdbc/schema-h2.sql', glob)),
  'The schema scripts have no resource hint',
);
