"""A Prefect deployment that publishes a fresh dataset every Monday, for as long as this script runs.

It needs HF_TOKEN, and PREFECT_API_URL for a server such as `prefect server start`.
"""

from pathlib import Path

from turnsmith.flows.publish import publish_fresh

if __name__ == "__main__":
    recipe = Path(__file__).resolve().with_suffix(".toml")
    publish_fresh.serve("weekly", cron="0 6 * * 1", parameters={"config": str(recipe)})
