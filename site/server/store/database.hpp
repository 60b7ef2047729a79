// The site's only state. Statements live in queries/*.sql and are called by name, with parameters and rows as JSON.
#pragma once

#include <soci/soci-config.h>
// Debian's SOCI is configured for Boost's tuples, which nothing here uses, and does not depend on Boost's headers.
#undef SOCI_HAVE_BOOST
#include <soci/soci.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <nlohmann/json.hpp>
#include <optional>
#include <string_view>
#include <tuple>
#include <vector>

#include "store/location.hpp"

namespace pagecl::site {

using Json = nlohmann::json;
using Id = std::int64_t;

/// The database is out of reach, or refused a statement. The message holds no parameter.
class DatabaseError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Database {
 public:
  explicit Database(DatabaseLocation location);
  ~Database();

 private:
  friend class Connection;
  friend class Transaction;

  DatabaseLocation location_;
  // Writers of one process queue here, which is fairer than SQLite's polling for its lock.
  std::mutex writing_;
  std::mutex idleMutex_;
  std::vector<std::unique_ptr<soci::session>> idle_;
};

/// A connection borrowed from the pool, which grows to one for each thread. Besides its parameters, a query may use
/// `:now`.
class Connection {
 public:
  explicit Connection(Database& database);
  ~Connection();
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  Dialect dialect() const { return database_.location_.dialect; }

  /// Each column has the type that the schema gives it. SQLite gives a computed column none, so it comes as text: read
  /// a count or a rank with `tuples`.
  Json rows(std::string_view query, const Json& parameters = Json::object());
  std::optional<Json> row(std::string_view query, const Json& parameters = Json::object());
  /// The rows of a query, with its columns in the given types.
  template <typename... Columns>
  std::vector<std::tuple<Columns...>> tuples(std::string_view query, const Json& parameters = Json::object()) {
    std::tuple<Columns...> row;
    std::vector<std::tuple<Columns...>> found;
    const auto bindColumns = [&](soci::statement& statement) {
      std::apply([&](auto&... column) { (statement.exchange(soci::into(column)), ...); }, row);
    };
    run(namedQuery(query), parameters, {bindColumns, [&] { found.push_back(row); }});
    return found;
  }
  /// The number that a query such as `SELECT COUNT(*)` gives.
  Id count(std::string_view query) { return std::get<0>(tuples<Id>(query).at(0)); }
  void execute(std::string_view query, const Json& parameters = Json::object());
  /// Returns the id of the new row.
  Id insert(std::string_view query, const Json& parameters);
  /// Runs SQL text, statement by statement.
  void script(std::string_view sql);

 private:
  friend class Transaction;

  /// Takes the rows of a statement. An empty reader ignores them.
  struct Reader {
    std::function<void(soci::statement&)> bindColumns;
    std::function<void()> takeRow;
  };

  static const std::string& namedQuery(std::string_view name);
  void run(std::string_view sql, const Json& parameters, const Reader& reader);

  Database& database_;
  std::unique_ptr<soci::session> session_;
  bool failed_ = false;
};

/// Holds the database's one write lock, so that what is read in it stays true until the commit, on every server.
class Transaction {
 public:
  explicit Transaction(Connection& connection);
  ~Transaction();
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;

  /// Returns once the change is on disk.
  void commit();

 private:
  Connection& connection_;
  std::lock_guard<std::mutex> turn_;
  bool open_ = true;
};

/// Seconds since 1970.
std::int64_t currentTime();

}  // namespace pagecl::site
