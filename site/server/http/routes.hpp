#pragma once

#include <array>

#include "api/accounts.hpp"
#include "api/answers.hpp"
#include "api/comments.hpp"
#include "api/moderation.hpp"
#include "api/runs.hpp"

namespace pagecl::site {

struct Route {
  /// GET changes nothing. POST takes a JSON object and must pass the CSRF check.
  std::string_view method;
  /// Under /api/v1. `{id}` stands for a number and `{problem}` for a problem's id.
  std::string_view path;
  Json (*handle)(Call&);
};

constexpr std::array routes{
    Route{"GET", "/session", getSession},
    Route{"POST", "/sign-up", signUp},
    Route{"POST", "/sign-in", signIn},
    Route{"POST", "/sign-out", signOut},
    Route{"POST", "/account/password", changePassword},
    Route{"GET", "/account/answers", listOwnAnswers},
    Route{"GET", "/problems", listProblems},
    Route{"GET", "/problems/{problem}", getProblem},
    Route{"GET", "/problems/{problem}/ranking", getRanking},
    Route{"GET", "/problems/{problem}/answers", listPublishedAnswers},
    Route{"POST", "/problems/{problem}/answers", postAnswer},
    Route{"GET", "/answers/{id}", getAnswer},
    Route{"GET", "/answers/{id}/derived", listDerivedAnswers},
    Route{"GET", "/answers/{id}/timings", getTimings},
    Route{"POST", "/answers/{id}/runs", postRuns},
    Route{"GET", "/answers/{id}/comments", listComments},
    Route{"POST", "/answers/{id}/comments", postComment},
    Route{"POST", "/answers/{id}/review", reviewAnswer},
    Route{"POST", "/comments/{id}/delete", deleteComment},
    Route{"GET", "/moderation/pending", listPendingAnswers},
    Route{"GET", "/moderation/members", listMembers},
    Route{"POST", "/moderation/role", changeRole},
    Route{"POST", "/moderation/settings", changeSettings},
};

}  // namespace pagecl::site
