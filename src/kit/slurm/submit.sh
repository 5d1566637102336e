#!/bin/bash
# Queues the array job, and the merge that waits for all of it to succeed.
# Arguments go to sbatch for both: bash submit.sh --partition=short --account=teaching
set -euo pipefail
cd "$(dirname "$0")"
mkdir -p logs

shards=$(source ./settings.sh && echo "$shards")
config=$(scontrol show config)
size=$(sed -n 's/^MaxArraySize *= *\([0-9]*\).*/\1/p' <<<"$config")
tasks=$(sed -n 's/^SchedulerParameters.*max_array_tasks=\([0-9]*\).*/\1/p' <<<"$config")
# An array's indexes must be less than MaxArraySize, and ours start at 1.
for most in ${size:+$((size - 1))} $tasks; do
    [ "$most" -ge 1 ] || { echo "This cluster allows no job arrays. Run mazegrade grade in a job of your own." >&2 && exit 2; }
    [ "$shards" -le "$most" ] || { shards=$most && echo "This cluster's limit on an array makes it $shards shards."; }
done

# On a federation of clusters, sbatch prints "id;cluster".
array=$(sbatch --parsable "$@" --array="1-$shards" grade.sbatch "$shards" | cut -d ';' -f 1)
echo "Grading is job $array."
merge=$(sbatch --parsable "$@" --dependency="afterok:$array" merge.sbatch "$shards" | cut -d ';' -f 1)
echo "Merging is job $merge. The table of marks will be in $PWD/logs/merge-$merge.log"
