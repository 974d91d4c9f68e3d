import { expect, test } from 'vitest';
import { limitsWithin } from '../src/limits.js';

const MACHINE = { cores: 64, memory: 2 ** 38 };
const limitsOf = (files) =>
  limitsWithin(MACHINE, (path) => files[path.replace(/^\/(sys\/fs\/cgroup|proc\/self)\//, '')] ?? '');

test.each([
  ['a system without control groups', {}, {}],
  [
    'a container',
    { cgroup: '0::/\n', 'cpu.max': '150000 100000\n', 'memory.max': '1073741824\n', 'memory.high': 'max\n' },
    { cores: 2, memory: 2 ** 30 },
  ],
  [
    'a step of a batch job, whose limits are on the job',
    {
      cgroup: '0::/job/step\n',
      'job/cpu.max': '400000 100000\n',
      'job/memory.max': '4096\n',
      'job/step/cpu.max': 'max 100000\n',
      'job/step/memory.max': 'max\n',
      limits: 'Max file size  unlimited  unlimited  bytes\nMax address space  8192  unlimited  bytes\n',
    },
    { cores: 4, memory: 4096, addressSpace: 8192 },
  ],
  [
    'a container under version 1, which sees its own group as the root',
    {
      cgroup: '5:memory:/docker/1f\n4:cpu,cpuacct:/docker/1f\n3:cpuset:/\n',
      'cpu/cpu.cfs_quota_us': '50000\n',
      'cpu/cpu.cfs_period_us': '100000\n',
      'memory/memory.limit_in_bytes': '2048\n',
    },
    { cores: 1, memory: 2048 },
  ],
  [
    'version 1 without limits',
    {
      cgroup: '5:memory:/\n4:cpu:/\n',
      'cpu/cpu.cfs_quota_us': '-1\n',
      'cpu/cpu.cfs_period_us': '100000\n',
      'memory/memory.limit_in_bytes': '9223372036854771712\n',
      limits: 'Max address space  unlimited  unlimited  bytes\n',
    },
    {},
  ],
])('the limits of %s', (_, files, expected) => {
  expect(limitsOf(files)).toEqual({ ...MACHINE, addressSpace: Number.POSITIVE_INFINITY, ...expected });
});
