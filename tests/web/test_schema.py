import pytest
import schemathesis
from hypothesis import given, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

from storyline.web.app import explorer_app
from storyline.web.session import Session


@pytest.fixture(scope="module")
def schema(sample, tmp_path_factory):
    session = Session("News", tmp_path_factory.mktemp("schema")).start(lambda: sample)
    yield schemathesis.openapi.from_asgi("/openapi.json", explorer_app(session))
    session.close()


def operations(schema):
    return [result.ok() for result in schema.get_all_operations()]


@pytest.mark.parametrize("mode", list(GenerationMode))
def test_no_request_causes_a_server_error(schema, mode):
    for operation in operations(schema):
        if operation.query or operation.body:

            @settings(max_examples=8)
            @given(operation.as_strategy(generation_mode=mode))
            def check(case):
                case.call_and_validate(checks=[not_a_server_error])

            check()


def test_replies_fit_their_description(schema):
    for operation in operations(schema):
        if operation.method == "get" and operation.path != "/api/report":
            case = operation.Case(query={"document": "sample-05"})
            reply = case.call_and_validate(checks=[response_schema_conformance])
            assert reply.status_code == 200
