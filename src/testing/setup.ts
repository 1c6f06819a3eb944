import fc from 'fast-check';

// Seeded, so that a failure repeats. SEED and RUNS explore further.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 2027), numRuns: Number(process.env.RUNS ?? 300) });
