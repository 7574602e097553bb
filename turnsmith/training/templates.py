"""Between messages and the tokens of a Hugging Face chat model. Nothing here imports transformers."""

from importlib.resources import files
from typing import Any

from turnsmith.core.client import Message
from turnsmith.evaluator.episode import as_tool_call
from turnsmith.training.formats import for_templates

_REPLIES = {
    "defaults": {"role": "assistant"},
    "start_anchor": "<|im_start|>assistant\n",
    "fields": {
        "tool_calls": {
            "open": "<tool_call>",
            "close": "</tool_call>",
            "repeats": True,
            "content": "json",
            "transform": {"type": "function", "function": "{content}"},
        },
        "content": {"close": "<|im_end|>", "content": "text"},
    },
}


def add_tool_template(tokenizer: Any) -> None:
    """Let a ChatML model whose template drops tools, such as SmolLM2, see them and call them."""
    tokenizer.chat_template = files(__package__).joinpath("tools.jinja").read_text(encoding="utf-8")
    tokenizer.response_template = _REPLIES


def render(tokenizer: Any, messages: list[Message], tools: list[dict[str, Any]], *, prompt: bool = True) -> str:
    """An episode's messages as text, ending with the cue for the assistant's next one unless `prompt` is false."""
    chat = for_templates(messages)
    return str(tokenizer.apply_chat_template(chat, tools=tools, add_generation_prompt=prompt, tokenize=False))


def read_reply(tokenizer: Any, ids: list[int], prompt_ids: list[int], tools: list[dict[str, Any]]) -> Message:
    """The assistant message in some generated tokens. A call that cannot be read stays a call, so that it fails."""
    try:
        message = tokenizer.parse_response(ids, prefix=prompt_ids, tools=tools)
    except (ValueError, TypeError):
        return {"tool_calls": [as_tool_call("", f"unreadable: {tokenizer.decode(ids)}")]}
    return dict(message or {})
