#!/bin/bash
#SBATCH --job-name=mazegrade
#SBATCH --array=1-@SHARDS@
#SBATCH --cpus-per-task=@CPUS@
#SBATCH --mem=@MEMORY@M
#SBATCH --time=01:00:00
#SBATCH --requeue
#SBATCH --output=logs/grade-%A_%a.log
#SBATCH --open-mode=append

# Marks one shard. A task that is run again goes on from the marks that it saved.
set -euo pipefail
source ./settings.sh
shards=${1:-$shards}

exec "$mazegrade" grade "${arguments[@]}" --jobs "$SLURM_CPUS_PER_TASK" \
    --shard "$SLURM_ARRAY_TASK_ID/$shards" --out "$kit/shards/$SLURM_ARRAY_TASK_ID"
