// Runs turbo with its telemetry off. A script, because `VAR=1 command` does not work on Windows.
import { createRequire } from 'node:module';

process.env.TURBO_TELEMETRY_DISABLED = '1';
createRequire(import.meta.url)('turbo/bin/turbo');
