#pragma once

/// Lets pipelines name the pass `reuse-loads`.
void registerReuseLoads();
