/** JMH benchmarks of single calls. They use only the public API, so they can measure any version of the engine. */
package io.offgrid.benchmarks.calls;
