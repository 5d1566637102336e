#!/bin/bash
#SBATCH --job-name=mazegrade-merge
#SBATCH --mem=2G
#SBATCH --time=00:15:00
#SBATCH --kill-on-invalid-dep=yes
#SBATCH --output=logs/merge-%j.log

# Joins the shards and draws the reports.
set -euo pipefail
source ./settings.sh
shards=${1:-$shards}

folders=()
for ((shard = 1; shard <= shards; shard++)); do
    folders+=("$kit/shards/$shard")
done
exec "$mazegrade" merge "${folders[@]}" --out "$marks"
